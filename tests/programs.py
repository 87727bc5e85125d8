"""Programs that some tests need. Without one a test is skipped, except in CI, where it fails."""

import os
import shutil

import pytest


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need(program):
    return shutil.which(program) or unavailable(f"{program} is not installed")
