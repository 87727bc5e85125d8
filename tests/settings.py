"""The site's settings, on a data folder of the tests' own.

ESCALE_TEST_DATABASE_URL runs the suite on PostgreSQL. A real site's variables are ignored.
"""

import atexit
import os
import shutil
import tempfile

from tests.site import VARIABLES

for name in VARIABLES:
    os.environ.pop(name, None)
os.environ["ESCALE_DATA_DIR"] = tempfile.mkdtemp(prefix="escale-tests-")
atexit.register(shutil.rmtree, os.environ["ESCALE_DATA_DIR"], ignore_errors=True)
if url := os.environ.get("ESCALE_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url

from escale.settings import *  # noqa: E402, F403
from escale.settings import DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

if not url:  # a file, since threads do not share a database in memory as they do a real one
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
STATIC_ROOT.mkdir()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
