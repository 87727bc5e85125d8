"""The games: their rules, live tables, online matches and the catalogue."""

from escale.core import compat

compat.install()  # before any module of ours is looked for by an old name
