"""The site's own housekeeping."""

import os
import subprocess
import sys

from django.conf import settings
from django.core.management import CommandError, call_command

from escale.backups import automatic
from escale.core.celery import app
from games.matches import lifecycle

LONGEST_BACKUP = 4 * 3600


@app.task
def back_up() -> None:
    """In a process of its own: a thread that encodes every row would slow each move down."""
    if automatic.is_due():
        # Either may have been given relative to our folder, which is not the child's.
        folders = {"ESCALE_DATA_DIR": settings.DATA_DIR, "ESCALE_BACKUP_DIR": settings.BACKUP_DIR}
        done = subprocess.run(
            [sys.executable, "-m", "escale", "backup", "--nightly"],
            cwd=settings.PACKAGE_DIR.parent,
            env=os.environ | {name: str(path.absolute()) for name, path in folders.items()},
            capture_output=True,
            text=True,
            timeout=LONGEST_BACKUP,
        )
        if done.returncode:
            last_line = done.stderr.strip().rpartition("\n")[2]
            raise CommandError(last_line.removeprefix("CommandError: "))


@app.task
def sweep() -> None:
    lifecycle.sweep()
    call_command("clearsessions")
