"""Bring the database to this version's format, for `start` and any command that needs it."""

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _


def prepare() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if set(loader.applied_migrations) - set(loader.graph.nodes):
        raise CommandError(
            _("The data comes from a newer version of the site. Install that version to open it.")
        )
    if executor.migration_plan(loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
