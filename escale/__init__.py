"""The site: its settings and start-up, the hosts, stays and backups."""

from escale.core import compat

compat.install()  # before any module of ours is looked for by an old name
