"""Bring the database to this version's format, for `start` and any command that needs it."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from escale import locks
from escale.backups import automatic, versions


def prepare() -> None:
    with locks.holding("migrating"):
        executor = MigrationExecutor(connection)
        versions.refuse_newer(executor.loader.applied_migrations)
        # Search indexes are made after the last migration, and the power may fail in between.
        unfinished = settings.DATA_DIR / "migration-unfinished"
        if executor.migration_plan(executor.loader.graph.leaf_nodes()) or unfinished.exists():
            if executor.loader.applied_migrations and not unfinished.exists():
                automatic.add(automatic.Occasion.MIGRATION)
            unfinished.touch()
            call_command("migrate", interactive=False, verbosity=0)
            unfinished.unlink()
