"""The Celery application, which every task belongs to."""

import os
from typing import Any

from celery import Celery, Task

from escale.core import failures, restore_lock

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "escale.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")


class SiteTask(Task):  # type: ignore[type-arg]
    """A task never runs during a restore, and the desk shows whether its last run failed."""

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        try:
            with restore_lock.shared():
                result = super().__call__(*arguments, **options)
        except Exception as error:
            failures.record(self.name, error)
            raise
        failures.clear(self.name)
        return result


app: "Celery[Any]" = Celery("escale", task_cls=SiteTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
