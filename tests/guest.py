"""A guest's browser, as far as Django's test client can be one."""

import html
import json
import re
from itertools import count

from django.http import HttpResponse
from django.test import Client

from games.tables import devices

_requests = count()


def signed(device):
    response = HttpResponse()
    response.set_signed_cookie(devices.COOKIE, device)
    return response.cookies[devices.COOKIE].value


def header_of(message):
    return json.loads(message[4 : message.index("-->")])


def words(markup):
    """What a page says, with plain spaces."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Guest(Client):
    def __init__(self, device=None, **options):
        super().__init__(**options)
        if device:
            self.cookies[devices.COOKIE] = signed(device)

    def act(self, at, /, **form):
        """Send an action to the table with this code, and give its receipt."""
        form.setdefault("request", f"request-{next(_requests)}")
        response = self.post(f"/t/{at}/act", form, headers={"HX-Request": "true"})
        return {"code": "", "message": ""} | header_of(response.text)["receipts"][0]

    def sees(self, code):
        return words(self.get(f"/t/{code}/scene").text)
