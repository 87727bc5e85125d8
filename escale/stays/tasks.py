from escale.core.celery import app
from escale.stays import lifecycle, scrubbing


@app.task(name="scoring.stays.tasks.erase_due")  # brokers and the failures folder store this name
def erase_due() -> None:
    lifecycle.erase_due()
    scrubbing.scrub()
