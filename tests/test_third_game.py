"""A game that brings its own folders and one registry line gets everything else."""

import asyncio
import re
import shutil
import subprocess
import sys

import pytest

from tests import site as sites
from tests.client import Phone
from tests.site import ROOT, Site


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    left_out = shutil.ignore_patterns("third_game", "__pycache__")  # other tests write to the cache
    for name in ("bench", "escale", "games", "scoring", "templates", "tests"):
        shutil.copytree(ROOT / name, copy / name, ignore=left_out)
    for name in ("manage.py", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, copy)
    shutil.copytree(ROOT / "tests/third_game", copy, dirs_exist_ok=True, copy_function=_new_file)
    registry = copy / "games/rules/registry.py"
    registry.write_text(registry.read_text().replace('"diamino",', '"diamino", "sticks",'))
    return copy


def _new_file(source, target):
    with open(source, "rb") as old, open(target, "xb") as new:  # noqa: PTH123
        new.write(old.read())


def test_it_inherits_the_tests_of_every_game(project):
    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", *arguments], cwd=project, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("tests.games.rules.record", "sticks")
    report = run(
        "pytest",
        "-v",
        "-k",
        "sticks",
        "tests/games/rules",
        "tests/games/online",
        "tests/games/matches",
    )
    for inherited in ("test_pieces_are_conserved", "test_no_byte_sent_depends_on_what_is_hidden"):
        assert f"{inherited}[sticks] PASSED" in report


def test_it_gets_a_lobby_a_bot_a_replay_and_a_rule_page(project, tmp_path, monkeypatch):
    async def play(phone, code):
        await phone.join(code)
        assert "Ajouter un robot" in phone.regions["lobby"]
        await phone.act(table="add_bot", seat=1)
        await phone.act(table="start")
        while not phone.regions["result"]:
            await phone.act(
                move=re.findall(r'value="(.*?)"', phone.regions["hands"])[-1].replace("&amp;", "&")
            )
            await phone.until(lambda: phone.regions["result"] or "button" in phone.regions["hands"])
        await phone.leave()

    monkeypatch.setattr(sites, "ROOT", project)
    with Site(tmp_path) as site:
        site.start()
        phone = Phone(site.port)
        assert "Bâtonnets" in phone.request("/jouer/")[1]
        asyncio.run(play(phone, code := phone.open_table("sticks")))
        assert "gagne" in phone.regions["result"]
        assert "2 – 0" in phone.request(f"/jouer/revoir/{code}?pas=1")[1]
        assert "Qui tire le dernier" in phone.request("/ludotheque/regles/sticks/")[1]
        assert "Bâtonnets" in phone.request("/scores/historique/")[1]
