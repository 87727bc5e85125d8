"""Files, folders and zips as one run of lists and rulebooks, each known by its content."""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from django.utils.translation import gettext as _

from games.catalogue import limits, storage, texts, words
from games.catalogue.imports.report import Report
from games.catalogue.lists import grids
from games.catalogue.reasons import Unreadable

LIST, ZIP = "list", "zip"
PHOTO = re.compile(
    rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|II\*\0|MM\0\*|GIF8[79]a|BM....\0\0\0\0", re.S
)
LISTS = {".csv", ".tsv", ".tab", ".xml", ".json", ".xls", ".xlsx", ".xlsm", ".ods"}
TEXTS = {".txt", ".text", ".md", ".markdown", ""}
OTHERS = {".pdf", ".zip", ".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff"}
CLUTTER = re.compile(
    r"(?:^|/)(?:\.[^./]|~\$|__MACOSX/|(?:thumbs\.db|desktop\.ini|readme\.\w+)$)", re.I
)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


@dataclass(frozen=True)
class Arrival:
    name: str
    path: Path  # for a zip's member, only until the next one is asked for
    kind: str  # LIST, or a rulebook's


def arrivals(sources: Iterable[tuple[str, Path]], report: Report) -> Iterator[Arrival]:
    for name, source in sources:
        if source.is_dir():
            inside = {
                path.relative_to(source).as_posix(): path
                for path in source.rglob("*")
                if path.is_file()
            }
            files = sorted(item for item in inside.items() if not CLUTTER.search(item[0]))
            if not files:
                report.fail(words.one_line(name), _("The folder holds no file."))
            for inner, path in files:
                yield from _file(words.one_line(inner), path, report, is_among_others=True)
        else:
            yield from _file(words.one_line(name), source, report, is_among_others=False)


def _file(
    name: str, path: Path, report: Report, *, is_among_others: bool, in_zip: bool = False
) -> Iterator[Arrival]:
    try:
        kind = _kind(name, path)
        if kind != ZIP:
            yield Arrival(name, path, kind)
        elif in_zip:
            raise Unreadable("zip_nested")
        else:
            yield from _members(path, report)
    except Unreadable as error:
        is_bystander = is_among_others and error.code == "kind"
        (report.skip if is_bystander else report.fail)(name, error.sentence)


def _kind(name: str, path: Path) -> str:
    try:
        if not path.is_file():
            raise Unreadable("missing")
        size = path.stat().st_size
        with path.open("rb") as file:
            head = file.read(65536)
    except OSError as error:
        raise Unreadable("missing") from error
    if not head:
        raise Unreadable("empty")
    kind = _sniff(PurePosixPath(name).suffix.lower(), head, path)
    if kind == LIST and size > limits.LIST_BYTES:
        raise Unreadable("list_size")
    if kind not in {LIST, ZIP} and size > limits.RULEBOOK_BYTES:
        raise Unreadable("rulebook_size")
    return kind


def _sniff(suffix: str, head: bytes, path: Path) -> str:
    if head.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head[:1024]):
        return "pdf"
    if PHOTO.match(head):
        return "photo"
    if head.startswith(b"PK") and not texts.is_text(head) and suffix in LISTS | {".zip", ""}:
        with _opened(path) as archive:
            is_workbook = {"xl/workbook.xml", "content.xml"} & set(archive.namelist())
            if (
                is_workbook
                and sum(member.file_size for member in archive.filelist) > 10 * limits.LIST_BYTES
            ):
                raise Unreadable("list_size")
        return LIST if is_workbook or suffix in LISTS else ZIP
    if suffix in LISTS:
        return LIST
    if suffix in TEXTS and texts.is_text(head):
        return LIST if suffix in {".txt", ""} and _is_a_table(texts.decode(head)) else "text"
    raise Unreadable("broken" if suffix in OTHERS | TEXTS - {""} else "kind")


def _is_a_table(text: str) -> bool:
    """Spreadsheets save tab-separated lists as .txt, and so are rulebooks named."""
    try:
        grid = grids.separated(text)
    except Unreadable:  # a paragraph of a thousand commas
        return False
    below = [row for row in grid.top[grid.heading_row + 1 :] if any(row)]
    regular = sum(len(row) == len(grid.headings) for row in below)
    return grid.is_understood and len(grid.columns) > 1 and regular * 2 > len(below)


def _opened(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (*DAMAGE, OSError) as error:
        raise Unreadable("broken") from error


def _members(path: Path, report: Report) -> Iterator[Arrival]:
    with _opened(path) as archive, storage.scratch() as folder:
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        if not members:
            raise Unreadable("empty")
        if (
            len(members) > limits.ZIP_FILES
            or sum(each.file_size for each in members) > limits.ZIP_BYTES
        ):
            raise Unreadable("zip_size")
        unpacked = Path(folder, "member")
        for member in members:
            name = _member_name(member)
            try:
                if name.startswith("/") or ".." in name.split("/") or re.match(r"\w:", name):
                    raise Unreadable("zip_path")
                if CLUTTER.search(name):
                    continue
                _unpack(archive, member, unpacked)
            except Unreadable as error:
                report.fail(name, error.sentence)
            else:
                yield from _file(name, unpacked, report, is_among_others=True, in_zip=True)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 and does not say so
        try:
            name = name.encode("cp437").decode()
        except UnicodeError:
            name = name.encode("cp437", "replace").decode("cp850")
    return words.one_line(name.replace("\\", "/"))


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    """`zipfile` stops at the size that a member declares, so checking that size is enough."""
    if member.flag_bits & 1:
        raise Unreadable("locked")
    if member.file_size > limits.RULEBOOK_BYTES:
        raise Unreadable(
            "zip_nested" if member.filename.lower().endswith(".zip") else "rulebook_size"
        )
    if member.file_size > max(member.compress_size * limits.ZIP_RATIO, limits.MB):
        raise Unreadable("zip_ratio")
    # The other methods inflate a whole block in memory, whatever was declared.
    if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise Unreadable("zip_method")
    try:
        with archive.open(member) as source, target.open("wb") as file:
            shutil.copyfileobj(source, file)
    except DAMAGE as error:
        raise Unreadable("broken") from error
