"""Rough, seeded matches of any game: bots with late news and shaky links, and random moves."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from random import Random

from games.rules import referee
from games.rules.protocol import Illegal, Level, Move, Setup
from games.rules.registry import GAMES

MOST_TRIES = 20_000


def audit(game):
    """What the suite needs from a game: the module `audit` in its own test folder.

    `OPTIONS` lists option sets to play with; `census(state)` counts the pieces, wherever they
    are; `redeal(state, random)` changes all that is hidden and nothing else; `candidates(state)`
    yields well-formed actions, allowed or not, among them those of chance and time.
    """
    return import_module(f"{__package__}.{game.key}.audit")


@dataclass(frozen=True, repr=False)
class Playout:
    setup: Setup
    moves: list
    steps: list  # (time, state) at each moment when the seats have the hand

    @property
    def last(self):
        return self.steps[-1][1]

    def sample(self, count):
        return [*self.steps[:: max(1, len(self.steps) // count)], self.steps[-1]]


@cache
def playout(key, seats, options, seed):
    game, random = GAMES[key], Random(seed)
    setup = game.new_setup(seats, audit(game).OPTIONS[options])
    step = referee.begin(game.rules, setup, random)
    played = Playout(setup, list(step.moves), [(0, step.state)])
    now = 0
    for _ in range(MOST_TRIES):
        if game.rules.outcome(played.last):
            break
        now += 4000 if random.random() < 0.03 else random.randrange(120)
        step = referee.catch_up(game.rules, played.last, now, random)
        if not step.moves and (move := _some_move(game, played, now, random)):
            try:
                step = referee.play(game.rules, played.last, move, random)
            except Illegal:
                continue
        if step.moves:
            played.moves.extend(step.moves)
            played.steps.append((now, step.state))
    return played


def _some_move(game, played, now, random):
    seat = random.randrange(played.setup.seats)
    _, seen = random.choice(played.steps[-2:])
    if random.random() < 0.08:
        actions = game.rules.legal(seen, seat, now)
        action = random.choice(actions) if actions else None
    else:
        plan = game.bot.plan(game.rules.view(seen, seat), now, random.choice(list(Level)), random)
        action = plan and plan.action
    return action and Move(seat, action, now, random.choice([0, 60, 190, 400]))
