"""The backups that the site makes by itself: each night, and before its data is altered.

Stored files never change and can weigh gigabytes, so these archives share one copy of each.
"""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from escale.backups import archive
from escale.core import disk, locks, versions

NIGHTS_KEPT = 14
HOUR = 4
STAMP = "%Y-%m-%dT%H%M%S.%fZ"


class Occasion(StrEnum):
    NIGHT = "nightly"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    occasion: Occasion

    @property
    def path(self) -> Path:
        return Path(settings.BACKUP_DIR, f"{self.made_at:{STAMP}}_{self.occasion}.zip")


def existing() -> list[Backup]:
    """Oldest first. A file that a host put in the folder is none of ours."""
    found = []
    for path in settings.BACKUP_DIR.glob("*.zip"):
        stamp, _, occasion = path.stem.partition("_")
        with suppress(ValueError):
            found.append(
                Backup(datetime.strptime(stamp, STAMP).replace(tzinfo=UTC), Occasion(occasion))
            )
    return sorted(found)


def nightly() -> list[Backup]:
    return [backup for backup in existing() if backup.occasion == Occasion.NIGHT]


def last_night() -> datetime:
    """When the last nightly backup was made, or else when the site was first started."""
    now = timezone.now()
    installed: datetime = MigrationRecorder(connection).migration_qs.earliest("applied").applied
    moments = [installed, *(backup.made_at for backup in nightly())]
    # One from the future was made under a wrong clock, and must not put the next ones off.
    return max((moment for moment in moments if moment <= now), default=now - timedelta(days=1))


def is_due() -> bool:
    """Whether a night has passed without one, so a machine that sleeps at night catches up."""
    day = timezone.localtime() - timedelta(hours=HOUR)
    return last_night() < day.replace(hour=HOUR, minute=0, second=0, microsecond=0)


def add(occasion: Occasion) -> Path:
    with locks.holding("backups"):
        for folder in (".", f"{archive.FILES}/**"):
            for draft in settings.BACKUP_DIR.glob(f"{folder}/{disk.DRAFT}*"):  # from a power cut
                draft.unlink()
        backup = Backup(timezone.now(), occasion)
        archive.write(backup.path, partial(_share, _shared_files(existing()[-1:])))
        if occasion == Occasion.NIGHT:
            _rotate(newest=backup)
    return backup.path


def add_nightly() -> Path:
    """One a night, however many processes ask."""
    with locks.holding("nightly"):
        if is_due() or not nightly():
            return add(Occasion.NIGHT)
        return nightly()[-1].path


def _shared_files(backups: list[Backup]) -> dict[str, str]:
    """The checksum of each file that these backups name."""
    found: dict[str, str] = {}
    for backup in backups:
        with suppress(archive.Damaged, versions.NewerData), archive.opened(backup.path) as one:
            found |= {name: one.manifest.checksums[name] for name in one.manifest.files}
    return found


def _share(known: dict[str, str], name: str, path: Path) -> str:
    shared = settings.BACKUP_DIR / name
    if not shared.exists():
        shared.parent.mkdir(parents=True, exist_ok=True)
        try:
            shared.hardlink_to(path)
        except OSError:  # another disk
            with path.open("rb") as original, disk.whole(shared) as copy:
                shutil.copyfileobj(original, copy)
    elif name in known:
        return known[name]
    with shared.open("rb") as file:
        return disk.checksum(file)


def _rotate(newest: Backup) -> None:
    """By count and not by age, so that a wrong clock cannot empty the folder."""
    nights = nightly()
    if len(nights) < NIGHTS_KEPT:
        return
    old = [backup for backup in existing() if backup < nights[-NIGHTS_KEPT] and backup != newest]
    theirs = _shared_files(old)
    for backup in old:
        backup.path.unlink()
    # Only what those named: the folder may hold a host's own files too.
    for name in theirs.keys() - _shared_files(existing()).keys():
        (settings.BACKUP_DIR / name).unlink(missing_ok=True)
