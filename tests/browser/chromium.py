"""Find a Chromium for the browser tests, fetching one if the machine has none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# Browsers trust 127.0.0.1 as they do HTTPS. Under another name it is the house's plain HTTP.
HOUSE = "escale.test"
ARGUMENTS = [f"--host-resolver-rules=MAP {HOUSE} 127.0.0.1", "--disable-quic", "--no-proxy-server"]


def headless_shell():
    """Chromium without its windows and toolbars, which double the cost of each page."""
    return None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")


def installed(playwright):
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, names)), own if Path(own).exists() else None)


def find(playwright):
    ways = [[sys.executable, "-m", "playwright", "install", "chromium"]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        ways.insert(0, ["sh", "-c", "apt-get update -qq && apt-get install -qq -y chromium"])
    for way in ways:
        if not installed(playwright):
            subprocess.run(way, check=False, stdin=subprocess.DEVNULL)
    return installed(playwright)
