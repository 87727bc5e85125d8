"""The Celery application. `celery -A escale worker --beat` runs it apart from the site."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "escale.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("escale")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
