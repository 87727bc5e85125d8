"""The background tasks whose last run failed, for the desk.

They are files and not rows, because the database is what most often makes a task fail.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings


@dataclass(frozen=True)
class Failure:
    task: str
    reason: str
    at: datetime


def _folder() -> Path:
    return Path(settings.DATA_DIR, "failures")


def record(task: str, error: BaseException) -> None:
    reason = (str(error).strip() or type(error).__name__).splitlines()[0][:300]
    with suppress(OSError):  # on a full disk, the log still has it
        _folder().mkdir(exist_ok=True)
        (_folder() / task).write_text(reason, "utf-8", "replace")


def clear(task: str) -> None:
    (_folder() / task).unlink(missing_ok=True)


def current() -> list[Failure]:
    found = []
    for path in sorted(_folder().glob("*")):
        with suppress(FileNotFoundError):  # it has just succeeded
            at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            found.append(Failure(path.name, path.read_text("utf-8", "replace"), at))
    return found
