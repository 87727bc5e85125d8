"""A model of a first-time player, against the easy bot.

`python -m tests.games.rules.diamino.beginner 1000` measures how often the model wins.
"""

import sys

from games.rules.diamino import GAME, bot
from games.rules.protocol import Level
from games.rules.simulation import Player, simulate


class Beginner:
    """Two seconds a tile, one a draw, slow shouts, one slip in ten, and no tricks."""

    temper = bot.Temper(2000, 1000, 1800, 2500, 4000, slip=0.1, impatience=0, cunning=0)
    keeps = staticmethod(bot.keeps)

    def plan(self, view, now, level, random):
        return bot.plan_with(self.temper, view, now, random)


def wins(games):
    # The model ignores its level, which only tells its wins from the bot's.
    players = [Player(Level.MEDIUM, bot=Beginner()), Player(Level.EASY)]
    return simulate(GAME, players, games, seed=1).sole_wins[Level.MEDIUM]


if __name__ == "__main__":
    print(f"The beginner won {wins(int(sys.argv[1]))} of {sys.argv[1]} matches.")
