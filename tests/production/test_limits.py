"""Each limit, passed on a site whose memory and processor time are capped."""

import asyncio
import json
import os
from contextlib import suppress
from io import BytesIO
from urllib.error import HTTPError
from zipfile import ZipFile

import pytest
from websockets import ConnectionClosed

from games.catalogue import limits
from tests.client import Phone
from tests.games.catalogue import files
from tests.guest import words
from tests.programs import need
from tests.site import Site

SHEET = {"kind": "rounds", "winning": "highest", "players": ["Léa", "Tom"]}
NEW_SHEET = "/scores/nouvelle/?titre=Skyjo"


class CappedSite(Site):
    def command(self, *arguments):
        caps = [f"--data={800 * limits.MB}", "--cpu=60"]
        return [need("prlimit"), *caps, *super().command(*arguments)]


@pytest.fixture
def capped(tmp_path, blank_data):
    with CappedSite(tmp_path / "site", copy_of=blank_data) as site:
        yield site
    assert "Traceback" not in site.log()


def answer(phone, path, form=None):
    try:
        return words(phone.request(path, form)[1])
    except HTTPError as error:
        return words(error.read().decode())


def test_the_caps_are_real(capped):
    assert "MemoryError" in capped.run("shell", "-c", "bytearray(900 << 20)", check=False).stderr


def test_a_guest_past_a_limit_is_told_which(capped):
    capped.start()
    phone = Phone(capped.port)
    phone.headers["Accept-Language"] = "en"
    assert "40 characters" in answer(phone, NEW_SHEET, SHEET | {"players": ["x" * 41, "Tom"]})
    assert "15 players" in answer(phone, NEW_SHEET, SHEET | {"players": ["Léa"] * 900})
    assert "4 players" in answer(
        phone, "/scores/nouvelle/?feuille=diamino", {"players": ["Léa"] * 5}
    )
    assert "200 characters" in answer(phone, f"/ludotheque/?q={'a' * 20_000}")

    async def at_a_sheet():
        await phone.join(phone.request(NEW_SHEET, SHEET)[0].rsplit("/", 1)[1])
        cell = {"do": "write", "player": 1, "row": 1, "text": "1"}
        assert "200 rounds" in (await phone.act(**cell | {"row": 201}))["message"]
        assert (await phone.act(**cell | {"text": "1000000001"}))["code"] == "too_large"
        socket = await phone.dial(phone.code)
        await socket.send(json.dumps(cell | {"text": "1" * 4096}))
        await socket.wait_closed()
        assert "4 KB" in socket.close_reason
        with suppress(ConnectionClosed):
            await (socket := await phone.dial(phone.code)).send("x" * 50 * limits.MB)
        await socket.wait_closed()
        assert (await phone.act(**cell))["code"] == ""

    asyncio.run(at_a_sheet())
    # More than twice each allowance, since the clock may pass into the next minute or hour.
    assert any("20 wrong codes" in answer(phone, "/t/AAAAA") for _ in range(41))
    assert any("30 new tables" in answer(phone, "/jouer/coffre/ouvrir", {}) for _ in range(61))


@pytest.mark.slow
def test_each_file_past_a_limit_is_refused_by_its_name(capped, tmp_path):
    too_much = {
        "rows.csv": (b"Titre\n" + b"".join(b"Jeu %d\n" % n for n in range(250_001)), "250000 rows"),
        "heavy.csv": (b"Titre\n", "100 MB"),
        "heavy.pdf": (b"%PDF-", "200 MB"),
        "pages.pdf": (files.pdf(*[["x"]] * 501), "500 pages"),
        "crowd.zip": (files.archive(dict.fromkeys(map(str, range(20_001)), ""), 0), "20000 files"),
        "vast.zip": (declaring(21 * 1024 * limits.MB), "20 GB"),
        "nested.zip": (
            files.archive({"nested.zip": files.archive({"a.txt": "a"})}),
            "inside a zip",
        ),
    }
    for name, (content, _limit) in too_much.items():
        (tmp_path / name).write_bytes(content)
    os.truncate(tmp_path / "heavy.csv", 100 * limits.MB + 1)
    os.truncate(tmp_path / "heavy.pdf", 200 * limits.MB + 1)

    done = capped.run("import_games", "--json", *(tmp_path / n for n in too_much), check=False)
    problems = json.loads(done.stdout)["problems"]
    told = {problem["file"].split("/")[0]: problem["message"] for problem in problems}
    assert told.keys() == too_much.keys()
    for name, (_content, limit) in too_much.items():
        assert limit in told[name]


def declaring(size):
    """A small zip whose directory says that its file is this large."""
    with ZipFile(data := BytesIO(), "w") as zipped:
        zipped.writestr("rules.txt", "a")
        zipped.getinfo("rules.txt").file_size = size
    return data.getvalue()
