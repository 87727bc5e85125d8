"""Keeping score at the table: sheets, the Coffre tracker and their history."""

from escale.core import compat

compat.install()  # before any module of ours is looked for by an old name
