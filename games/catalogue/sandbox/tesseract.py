"""Whether Tesseract is installed, asked afresh each time: a host may install it at any moment."""

import subprocess

LANGUAGE = "fra"


def languages() -> list[str]:
    try:
        asked = subprocess.run(["tesseract", "--list-langs"], capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return []
    return asked.stdout.decode(errors="replace").split()


def is_available() -> bool:
    return LANGUAGE in languages()
