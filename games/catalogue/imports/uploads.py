"""Files uploaded at the desk wait in an inbox, under numbers, until their import is applied."""

import shutil
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import get_language

from escale.core import disk
from games.catalogue import storage, words
from games.catalogue.models import Game, Import


def begin(game: Game | None) -> Import:
    batch = Import.objects.create(
        state=Import.State.RECEIVING, language=get_language(), for_game=game
    )
    shutil.rmtree(storage.inbox(batch.pk), ignore_errors=True)  # a restore reuses numbers
    return batch


def receive(batch: Import, number: int, name: str, upload: UploadedFile) -> None:
    """Sending a number again replaces its file, so a retry is harmless."""
    inbox = storage.inbox(batch.pk)
    with disk.whole(inbox / f"{number:06}") as file:
        file.writelines(upload.chunks())
    with disk.whole(inbox / f"{number:06}.name") as file:
        file.write(words.one_line(name)[-500:].encode())


def sources(batch: Import) -> list[tuple[str, Path]]:
    names = sorted(storage.inbox(batch.pk).glob("*.name"))
    return [(name.read_text("utf-8"), name.with_suffix("")) for name in names]


def label(names: list[str]) -> str:
    """The first two files or folders."""
    tops = list(dict.fromkeys(name.partition("/")[0] for name in names))
    return words.one_line(", ".join(tops[:2]) + (f" (+{len(tops) - 2})" if tops[2:] else ""))


def discard(batch: Import) -> None:
    shutil.rmtree(storage.inbox(batch.pk), ignore_errors=True)
    batch.delete()
