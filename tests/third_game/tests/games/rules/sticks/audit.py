from dataclasses import replace

from games.rules.sticks.engine import Fill, Take

OPTIONS = [{}]


def census(state):
    return {"sticks": sum(state.hands) + state.box + (state.bag or 0)}


def redeal(state, random):
    moved = random.randint(1, state.box) if state.bag else 0
    return replace(state, bag=state.bag + moved, box=state.box - moved)


def candidates(state):
    return [Take(0), Take(1), Take(2), Take(3), Fill(10)]
