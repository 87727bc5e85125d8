from games.rules.sticks.engine import Take

from games.rules.protocol import Due


def plan(view, now, level, random):
    return Due(now + 50, Take(random.randint(1, 2))) if view.may_take else None


def keeps(view, plan):
    return view.may_take
