"""A page's picture as text, through Tesseract."""

import io
import re
import subprocess
from dataclasses import dataclass
from itertools import groupby
from statistics import median

from PIL import Image, ImageFilter, ImageMath

from games.catalogue.sandbox.tesseract import LANGUAGE, languages

SURE = 70  # Tesseract's confidence in a word, out of 100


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


def read(page: Image.Image) -> Reading:
    """Try the likeliest way up, and the others only if that reads badly."""
    page = _whiten(page.convert("L"))
    likely = _orientation(page)
    readings = []
    for turn in dict.fromkeys((likely, 0, 90, 270, 180)):
        readings.append(_read(page.rotate(-turn, expand=True), turn))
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


def _read(page: Image.Image, turn: int) -> Reading:
    done = _tesseract(page, "-l", LANGUAGE, "-c", "tessedit_create_tsv=1")
    if done.returncode:
        raise ChildProcessError(done.stderr.decode(errors="replace"))
    rows = [row.split("\t") for row in done.stdout.decode(errors="replace").split("\n")[1:]]
    found = [row for row in rows if len(row) == 12 and row[11].strip()]
    # Tesseract reads some sideways text too, which must not pass for upright.
    sure = [row for row in found if float(row[10]) >= SURE and len(row[11]) > 2]
    upright = sum(int(row[8]) > int(row[9]) for row in sure)
    paragraphs, heights = [], {}
    for _place, paragraph in groupby(found, key=lambda row: row[2:4]):
        lines = []
        for _number, group in groupby(paragraph, key=lambda row: row[4]):
            line = list(group)
            confidence = median(float(row[10]) for row in line)
            text = " ".join(row[11] for row in line)
            if confidence >= 45:  # below that, it is a drawing taken for letters
                lines.append(text)
            if confidence >= SURE and sum(map(str.isalpha, text)) > 3:
                heights[text] = median(int(row[9]) for row in line)
        paragraphs.append("\n".join(lines))
    headline = max(heights, key=heights.__getitem__, default="")
    long_words = sum(len(row[11]) > 2 for row in found)
    return Reading("\n\n".join(paragraphs), headline, turn, upright, long_words)
