import os
import subprocess
import sys
from typing import NoReturn

from django.conf import settings
from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Run the test suite in parallel. Arguments go to pytest: try -m quick, or -n0."

    def run_from_argv(self, argv: list[str]) -> NoReturn:
        root = settings.PACKAGE_DIR.parent
        if not (root / "manage.py").exists():
            sys.exit("The tests are not installed with the package. Run them from a clone.")
        # A new process, since this one has loaded the settings of the real site.
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        # The tests start hundreds of processes, which would each compile the whole site again.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [sys.executable, "-m", "pytest", "--numprocesses=auto", *argv[2:]]
        sys.exit(subprocess.call(command, cwd=root, env=environment))
