"""Time each path with and without one shortcut, in turns, so that both meet the same noise."""

import gc
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from unittest.mock import patch

from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from bench.catalogue import USUAL_ROWS, Language
from bench.shortcuts import paths, plain
from escale.core import database
from games.catalogue.imports.delivery import unpack
from games.catalogue.lists import writing
from games.catalogue.lists.plan import Plan
from games.catalogue.models import Game, Import, Word
from games.matches import access, statements
from games.tables import limits
from games.tables.live import session
from games.tables.models import Stay
from scoring.models import EntryManager, SheetManager

# By path: its steps, and where each of its shortcuts is looked up.
SHORTCUTS: dict[str, tuple[Callable[[], paths.Path], dict[str, object]]] = {
    "a move": (
        paths.moves,
        {
            "touch": access,
            "revision_of": session,
            "check_still_open": session,
            "has_request": statements,
            "append": statements,
            "save_progress": statements,
        },
    ),
    "a score": (
        paths.scores,
        {"at": SheetManager, "answering": EntryManager, "between": EntryManager},
    ),
    "a page of the list": (paths.list_pages, {"get_absolute_url": Game}),
}
STEPS = 500  # each way


def _time(step: Callable[[], object]) -> float:
    start = process_time()
    step()
    return (process_time() - start) * 1000


def _print(path: str, name: str, ours: list[float], theirs: list[float]) -> None:
    fast, slow = median(ours), median(theirs)
    print(f"| {path} | `{name}` | {fast:.2f} ms | {slow:.2f} ms | {1 - fast / slow:.0%} |")


def _compare(label: str, path: paths.Path, name: str, owner: object) -> None:
    versions = [getattr(owner, name), getattr(plain, name)]
    times: list[list[float]] = [[], []]
    for turn in [0, 1, 1, 0] * (STEPS // 2):
        step = next(path)
        with patch.object(owner, name, versions[turn]):
            times[turn].append(_time(step))
    _print(label, name, *times)


def _compare_imports(games: Path) -> None:
    """Only what is done inside the transaction counts, since that is what holds matches up."""
    batch = Import.objects.create()
    listings = unpack([(games.name, games)], batch, lambda count: None, keep=False).listings
    times: list[list[float]] = [[], []]
    for turn in [0, 1, 1, 0, 0, 1]:
        plan = Plan(listings)
        prepared = writing.statements(plan, batch)
        words = Word.of({name for each in plan.records for name in each.game.names()}, named=True)
        ways = partial(writing.run, prepared), partial(plain.write_new_games, plan, batch, words)
        with transaction.atomic():
            times[turn].append(_time(ways[turn]))
            transaction.set_rollback(True)
    _print("an import's write lock", "lists.writing", *times)


def report() -> None:
    database.prepare()
    print("| path | shortcut | with it | with the ORM | saved |\n|---|---|---|---|---|")
    games = Language().write_list(settings.DATA_DIR / "games.csv", USUAL_ROWS)
    _compare_imports(games)
    call_command("import_games", games, stdout=sys.stderr)
    Stay.objects.create(code="BENCH").phones.create(device="a")
    limits.ACTIONS = replace(limits.ACTIONS, per_device=10**9)
    gc.freeze()  # as the server does once it has started
    for label, (make_path, shortcuts) in SHORTCUTS.items():
        path = make_path()
        for name, owner in shortcuts.items():
            _compare(label, path, name, owner)
