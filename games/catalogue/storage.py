"""Files are kept under their checksum, so no name that somebody chose ever reaches the disk."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def rulebook_path(checksum: str) -> Path:
    return Path(settings.MEDIA_ROOT, "rulebooks", checksum[:2], checksum)


def picture_path(checksum: str) -> Path:
    return Path(settings.MEDIA_ROOT, "pictures", f"{checksum}.webp")


def page_pictures(checksum: str) -> Path:
    """Made again on demand, so they stay out of backups."""
    return Path(settings.DATA_DIR, "cache", "pages", checksum)


def inbox(import_id: int) -> Path:
    """What was uploaded, until it is applied or cancelled."""
    return Path(settings.DATA_DIR, "inbox", str(import_id))


def scratch() -> tempfile.TemporaryDirectory[str]:
    """On the data's disk: /tmp may be small, or in memory."""
    folder = Path(settings.DATA_DIR, "cache")
    folder.mkdir(exist_ok=True)
    return tempfile.TemporaryDirectory(dir=folder)


@contextmanager
def whole(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that appears complete and on the disk, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def keep(source: Path, target: Path) -> None:
    with source.open("rb") as original, whole(target) as copy:
        shutil.copyfileobj(original, copy)


def forget_rulebook(checksum: str) -> None:
    rulebook_path(checksum).unlink(missing_ok=True)
    shutil.rmtree(page_pictures(checksum), ignore_errors=True)
