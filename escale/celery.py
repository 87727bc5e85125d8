"""What `celery -A escale worker --beat` loads, to run background work apart from the site."""

from escale.core.celery import app

__all__ = ["app"]
