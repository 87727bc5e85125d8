"""Files are kept under their checksum, so no name that somebody chose ever reaches the disk."""

import shutil
import tempfile
from pathlib import Path

from django.conf import settings

from escale.core import disk


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return disk.checksum(file)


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


def keep(source: Path, target: Path) -> None:
    with source.open("rb") as original, disk.whole(target) as copy:
        shutil.copyfileobj(original, copy)


def forget_rulebook(checksum: str) -> None:
    rulebook_path(checksum).unlink(missing_ok=True)
    shutil.rmtree(page_pictures(checksum), ignore_errors=True)
