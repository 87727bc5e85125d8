"""A real site in a process of its own, run through `manage.py` as a host would."""

import os
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.03)
    return result


class Site:
    def __init__(self, data, copy_of=None, **variables):
        self.data = Path(data)
        if copy_of:
            shutil.copytree(copy_of, self.data, ignore=shutil.ignore_patterns("server.log"))
        self.data.mkdir(parents=True, exist_ok=True)
        inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        self.environment = inherited | {
            "DJANGO_SETTINGS_MODULE": "escale.settings",
            "ESCALE_DATA_DIR": str(self.data),
            "LC_ALL": "C.UTF-8",
            **variables,
        }
        self.port = 0
        self.process = None
        self.may_fail = False

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]

    def run(self, *arguments, check=True):
        done = subprocess.run(
            self.command(*arguments), env=self.environment, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def shell(self, code):
        """Run Python against this site's database, and give what it printed."""
        return self.run("shell", "--verbosity=0", "--command", code).stdout.strip()

    def start(self):
        """Serve, on the same port as before if this is a restart."""
        already = len(self.log())
        with (self.data / "server.log").open("a") as log:
            command = self.command("start", "--port", self.port)
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)

        def announced():
            assert self.process.poll() is None, self.log()
            return re.search(r"http://127\.0\.0\.1:(\d+)", self.log()[already:])

        self.port = int(wait_until(announced, 60)[1])
        urllib.request.urlopen(f"{self.url}/healthz", timeout=30).close()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(20)
            finally:
                self.kill()

    def log(self):
        path = self.data / "server.log"
        return path.read_text() if path.exists() else ""
