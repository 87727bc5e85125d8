import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def simulate(arguments):
    call_command("simulate", *arguments.split(), stdout=(stdout := StringIO()))
    return stdout.getvalue()


def test_json_is_one_value_with_the_counts_by_seat():
    summary = json.loads(simulate("diamino --games 1 --players 3 --seed 1 --lag 0,50,150 --json"))
    assert (summary["games"], summary["finished"], len(summary["wins"])) == (1, 1, 3)
    assert summary["actions"] > sum(summary["contested"]) > 0


def test_plain_output_names_the_levels():
    lines = simulate("coffre --games 4 --levels hard,easy").splitlines()
    assert lines[2].split() == ["finished", "4"]
    assert lines[5].split()[3::2] == ["hard", "easy"]


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ("chess", "The game must be one of: coffre, diamino"),
        ("coffre --games 0", "--games must be a whole number from 1"),
        ("coffre --players 5", "--players must be a whole number from 2 to 4"),
        ("diamino --lag 0", "--lag needs 2 values"),
        ("diamino --lag 0,slow", "Each lag must be a whole number"),
        ("diamino --levels easy,genius", "Each level must be one of: easy, medium, hard"),
    ],
)
def test_a_bad_argument_gives_a_plain_sentence(arguments, sentence):
    with pytest.raises(CommandError, match=sentence):
        simulate(arguments)
