#!/usr/bin/env python3
"""Run a command of the site. On a bare Python, first install its dependencies in `.venv`."""

import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_installed(requirements: Path) -> bool:
    """Whether this Python has every pin. Pins for some platforms only are optional extras."""
    text = requirements.read_text()
    pins = re.findall(r"^([\w.-]+)(?:\[.*\])?==([^\s;]+)$", text, re.MULTILINE)
    included = re.findall(r"^-r (\S+)", text, re.MULTILINE)
    try:
        pinned = all(metadata.version(name) == version for name, version in pins)
    except metadata.PackageNotFoundError:
        return False
    return pinned and all(is_installed(ROOT / name) for name in included)


def run_step(doing: str, *command: str) -> None:
    print(f"{doing}…", file=sys.stderr, flush=True)
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"{doing} failed: see the message above.")


def restart_in_venv() -> None:
    if not VENV_PYTHON.with_stem("pip").exists():
        run_step("Making .venv", sys.executable, "-m", "venv", "--clear", str(VENV))
    command = [str(VENV_PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
    if os.name == "nt":  # exec does not replace the process on Windows
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Escale à jeux needs Python 3.11 or later.")
    requirements = ROOT / (
        "requirements-dev.txt" if sys.argv[1:2] == ["test"] else "requirements.txt"
    )
    if not is_installed(requirements):
        if Path(sys.prefix).resolve() != VENV.resolve():
            restart_in_venv()
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        run_step(f"Installing {requirements.name} in .venv", *pip, "-r", str(requirements))

    from escale import cli

    cli.main()


if __name__ == "__main__":
    main()
