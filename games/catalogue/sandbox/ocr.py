"""A page's picture as text, through Tesseract."""

import io
import re
import subprocess
from dataclasses import dataclass
from itertools import groupby
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageFilter, ImageMath

from games.catalogue.sandbox.tesseract import LANGUAGE, languages

SURE = 70  # Tesseract's confidence in a word, out of 100
LEGIBLE = 45  # below that, a line is a drawing taken for letters
COLUMNS, SCATTERED = "3", "11"  # Tesseract's layout modes


class Word(NamedTuple):
    paragraph: tuple[str, str]
    line: str
    top: int
    width: int
    height: int
    confidence: float
    text: str


@dataclass(frozen=True)
class Reading:
    text: str
    headline: str
    turn: int
    sure_words: int
    all_words: int

    @property
    def is_good(self) -> bool:
        return self.sure_words >= max(self.all_words * 0.5, 5)


def read(page: Image.Image, *, is_cover: bool) -> Reading:
    """Try the likeliest way up, and the others only if that reads badly."""
    page = _whiten(page.convert("L"))
    likely = _orientation(page)
    readings = []
    for turn in dict.fromkeys((likely, 0, 90, 270, 180)):
        readings.append(_read(page.rotate(-turn, expand=True), turn, is_cover))
        if readings[-1].is_good:
            break
    return max(
        readings,
        key=lambda reading: reading.sure_words if reading.sure_words > 4 else not reading.turn,
    )


def _whiten(page: Image.Image) -> Image.Image:
    """Divide by the paper's own shade: Tesseract loses text on tinted or shadowed paper."""
    paper = page.reduce(8).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.BoxBlur(2))
    evened = ImageMath.lambda_eval(
        lambda given: given["page"] * 270 / (given["paper"] + 1),
        page=page,
        paper=paper.resize(page.size, Image.Resampling.BILINEAR),
    )
    whitened: Image.Image = evened.convert("L")
    return whitened


def _tesseract(page: Image.Image, *options: str) -> subprocess.CompletedProcess[bytes]:
    data = io.BytesIO()
    page.save(data, "PPM")
    command = ["tesseract", "stdin", "stdout", "--dpi", "300", *options]
    return subprocess.run(command, input=data.getvalue(), capture_output=True)


def _orientation(page: Image.Image) -> int:
    if "osd" not in languages():
        return 0
    found = re.search(rb"Rotate: (\d+)", _tesseract(page, "--psm", "0").stdout)
    return int(found[1]) if found else 0


def _words(page: Image.Image, layout: str) -> list[Word]:
    done = _tesseract(page, "-l", LANGUAGE, "--psm", layout, "-c", "tessedit_create_tsv=1")
    if done.returncode:
        raise ChildProcessError(done.stderr.decode(errors="replace"))
    rows = [row.split("\t") for row in done.stdout.decode(errors="replace").split("\n")[1:]]
    return [
        Word(
            (row[2], row[3]), row[4], int(row[7]), int(row[8]), int(row[9]), float(row[10]), row[11]
        )
        for row in rows
        if len(row) == 12 and row[11].strip()
    ]


def _read(page: Image.Image, turn: int, is_cover: bool) -> Reading:
    found = _words(page, COLUMNS)
    long_words = [word for word in found if len(word.text) > 2]
    # Tesseract reads some sideways text too, which must not pass for upright.
    sure = sum(word.confidence >= SURE and word.width > word.height for word in long_words)
    paragraphs, heights = [], {}
    if is_cover and sure:
        paragraphs.append(_logo(page, min(long_words, key=lambda word: word.top)))
    for _place, paragraph in groupby(found, key=lambda word: word.paragraph):
        lines = []
        for _number, group in groupby(paragraph, key=lambda word: word.line):
            line = list(group)
            confidence = median(word.confidence for word in line)
            text = " ".join(word.text for word in line)
            if confidence >= LEGIBLE:
                lines.append(text)
            if confidence >= SURE and sum(map(str.isalpha, text)) > 3:
                heights[text] = median(word.height for word in line)
        paragraphs.append("\n".join(lines))
    headline = max(heights, key=heights.__getitem__, default="")
    return Reading("\n\n".join(paragraphs), headline, turn, sure, len(long_words))


def _logo(page: Image.Image, highest: Word) -> str:
    """Words above the text, which pass for a picture until they are seen from further away."""
    middle = highest.top + highest.height / 2
    found = _words(page.reduce(3), SCATTERED)
    above = (word for word in found if (word.top + word.height) * 3 < middle)
    return " ".join(word.text for word in above if word.confidence >= 90)
