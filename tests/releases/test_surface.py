"""A program written against any release still finds all that it used."""

import json
import re
from functools import reduce
from importlib import import_module

import pytest

from tests.releases import surface

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

each_release = pytest.mark.parametrize(
    "release", sorted(surface.FOLDER.glob("*.jsonl")), ids=lambda path: path.stem
)


def recorded(release, kind):
    lines = map(json.loads, release.read_text().splitlines())
    found = [rest for line_kind, *rest in lines if line_kind == kind]
    assert found
    return found


def takes_every_call(old, new):
    """Whether each call that suited the `old` parameters suits the `new` ones."""
    kept = {one.removesuffix("=") for one in old}
    in_order = [one.removesuffix("=") for one in old if not one.startswith("*")]
    now = [one.removesuffix("=") for one in new]
    required = {one for one in new if not one.endswith("=") and not re.match(r"\*+\w", one)}
    return (
        now[: len(in_order)] == in_order
        and kept <= set(now)
        and all(one in new for one in old if one.endswith("="))
        and required <= kept
    )


def fault(module, name, parameters):
    *owners, last = name.split(".")
    try:
        owner = reduce(getattr, owners, import_module(module))
    except (ImportError, AttributeError) as error:
        return str(error)
    if name and not surface.has_member(owner, last):
        return "is gone"
    if parameters is None:
        return None
    now = surface.parameters(getattr(owner, last))
    return None if now is not None and takes_every_call(parameters, now) else f"takes {now}"


@each_release
def test_every_name_is_there_and_takes_the_same_arguments(release):
    faults = {
        f"{module}:{name}": found
        for module, name, parameters in recorded(release, "names")
        if (found := fault(module, name, parameters))
    }
    assert faults == {}


@each_release
@pytest.mark.parametrize("kind", surface.LISTS)
def test_every_route_flag_task_and_table_is_there(release, kind):
    assert {line for [line] in recorded(release, kind)} - set(surface.LISTS[kind]()) == set()


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        (["a", "b=", "*:c="], True),
        (["a=", "b=", "d=", "*:c=", "**more"], True),
        (["z", "b=", "*:c="], False),
        (["b=", "a=", "*:c="], False),
        (["a", "b", "*:c="], False),
        (["a", "b="], False),
        (["a", "b=", "*:c=", "*:d"], False),
    ],
)
def test_a_change_of_parameters_is_judged_by_the_calls_that_it_breaks(new, is_kept):
    assert takes_every_call(["a", "b=", "*:c="], new) == is_kept
