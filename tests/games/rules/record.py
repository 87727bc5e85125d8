"""Record a match of a game's current rules: `python -m tests.games.rules.record KEY`."""

import json
import sys
from pathlib import Path

from games.rules.registry import GAMES
from games.rules.replay import dump_log
from tests.games.rules.playout import playout


def record(game):
    played = playout(game.key, seats=game.seats[-1], options=-1, seed=game.version)
    outcome = game.rules.outcome(played.last)
    lines = dump_log(game.rules, played.setup, played.moves)
    path = Path(__file__).parent / game.key / f"recorded-v{game.version}.jsonl"
    with path.open("x", encoding="utf-8") as file:  # a recording is never overwritten
        print(*lines, json.dumps([outcome.winners, outcome.scores]), sep="\n", file=file)


if __name__ == "__main__":
    record(GAMES[sys.argv[1]])
