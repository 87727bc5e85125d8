"""A guest's phone, as a client that posts what the pages post."""

import json
import secrets

from django.test import Client

from scoring.models import Sheet

SET_UP = {"kind": "rounds", "winning": "highest", "mode": "simple"}


class Phone(Client):
    def __init__(self, **options):
        super().__init__(headers={"Accept-Language": "fr"}, **options)
        self.get("/scores/")

    def start(self, players=("Léa", "Tom"), query=None, **set_up):
        if query is None:
            builtin = set_up.get("kind") in ("diamino", "coffre")
            query = f"feuille={set_up['kind']}" if builtin else "titre=Skyjo"
        return self.post(f"/scores/nouvelle/?{query}", SET_UP | set_up | {"players": players})

    def open(self, *arguments, **set_up):
        response = self.start(*arguments, **set_up)
        assert response.status_code == 302, response.context["form"].errors
        return Sheet.objects.get(table__code=response.url.removeprefix("/t/"))

    def header(self, response):
        return json.loads(response.text[4 : response.text.index("-->")])

    def facts(self, sheet):
        return self.header(self.get(f"{sheet.get_absolute_url()}/scene"))["facts"]

    def send(self, sheet, do, code=None, **fields):
        """The receipt. `sheet` is brought up to date."""
        fields = {"do": do, "request": secrets.token_hex(6)} | fields
        address = f"/t/{code or sheet.table.code}/act"
        [receipt] = self.header(self.post(address, fields, headers={"HX-Request": "true"}))[
            "receipts"
        ]
        sheet.refresh_from_db()
        sheet.forget_players()
        return receipt

    def do(self, sheet, do, **fields):
        receipt = self.send(sheet, do, **fields)
        assert "code" not in receipt, receipt
        return receipt["request"]

    def write(self, sheet, row, player, text):
        return self.do(sheet, "write", row=row, player=player, text=text)

    def fill(self, sheet, *columns):
        for player, column in enumerate(columns, 1):
            for row, text in enumerate(column, 1):
                self.write(sheet, row, player, text)
        return sheet

    def play(self, scores, **set_up):
        """A finished game of one round."""
        sheet = self.fill(self.open(list(scores), **set_up), *([text] for text in scores.values()))
        self.do(sheet, "finish", outcome="ranked")
        return sheet

    def step(self, sheet, way):
        return self.do(sheet, way, target=self.facts(sheet)[way][-1]["request"])
