import os
import tempfile

import django

with tempfile.TemporaryDirectory() as folder:
    os.environ |= {
        "DJANGO_SETTINGS_MODULE": "escale.settings",
        "ESCALE_DATA_DIR": folder,
        # Never a real site's: this fills the database with nonsense.
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    django.setup()

    from bench.shortcuts import comparison

    comparison.report()
