"""Imports point one way."""

import ast
import sys

import pytest

from games.rules.registry import GAMES
from tests.site import ROOT

# What each package may import from this project, besides itself. `escale` assembles them all,
# and lends them its desk and its start-up.
SITE = {"escale"}
ALLOWED = {
    "games.rules": set(),
    "games.tables": set(),
    "games.matches": {"games.rules", "games.tables"},
    "games.online": {"games.matches", "games.rules", "games.tables"} | SITE,
    "games.catalogue": {"games.rules", "games.tables"} | SITE,
    "scoring": {"games.catalogue", "games.matches", "games.rules", "games.tables"} | SITE,
}


def imports(package):
    found = set()
    for path in (ROOT / package.replace(".", "/")).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
    assert found
    return found


def outside(names, packages):
    return {name for name in names if not any(f"{name}.".startswith(f"{p}.") for p in packages)}


@pytest.mark.parametrize("package", ALLOWED)
def test_a_package_imports_only_those_below_it(package):
    ours = {
        name for name in imports(package) if name.split(".")[0] in ("escale", "games", "scoring")
    }
    assert outside(ours, {package, *ALLOWED[package]}) == set()


def test_the_rules_need_only_the_standard_library():
    assert outside(imports("games.rules"), {"games.rules", *sys.stdlib_module_names}) == set()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("parent", ["games.rules", "games.online.boards"])
def test_one_game_never_imports_another(parent, game):
    others = set(GAMES) - {game}
    assert {name for name in imports(f"{parent}.{game}") if others & set(name.split("."))} == set()
