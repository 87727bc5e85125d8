from escale.celery import app
from scoring.stays import lifecycle, scrubbing


@app.task
def erase_due() -> None:
    lifecycle.erase_due()
    scrubbing.scrub()
