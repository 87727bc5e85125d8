from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from escale.backups import archive, automatic
from escale.core import locks, restore_lock, versions


class Command(BaseCommand):
    help = "Write the database and the stored files to one archive. The site may be serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("file", nargs="?", type=Path)
        where.add_argument("--nightly", action="store_true", help="tonight's backup, if it is due")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        # Not `restore_lock.shared`: a restore may be waiting for the task that ran this command.
        with locks.holding(restore_lock.IN_USE, shared=True):
            if not versions.applied():
                message = _("There is no data to back up in %(folder)s.")
                raise CommandError(message % {"folder": settings.DATA_DIR})
            try:
                written = self.write(file) if file else automatic.add_nightly()
            except OSError as error:
                raise CommandError(
                    _("The backup cannot be written to %(path)s (%(reason)s).")
                    % {"path": file or settings.BACKUP_DIR, "reason": error.strerror}
                ) from error
        self.stdout.write(_("The site is backed up in %(path)s.") % {"path": written})

    def write(self, file: Path) -> Path:
        if file.exists() and not (file.is_file() and self.may_replace(file)):
            message = _("%(path)s exists and is not a backup. Choose another name.")
            raise CommandError(message % {"path": file})
        archive.write(file)
        return file

    def may_replace(self, file: Path) -> bool:
        try:
            with archive.opened(file):
                return True
        except archive.Damaged:
            return file.stat().st_size == 0
