"""Log lines without secrets. An address may be a seat's private link, or hold a table's code."""

import logging
import re

from django.http import HttpRequest

QUOTED_ROW = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*$", re.MULTILINE)  # in PostgreSQL's errors


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = QUOTED_ROW.sub(r"\1: …", super().format(record))
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and request.path != "/":
            route = request.resolver_match.route if request.resolver_match else "…"
            return text.replace(request.path, f"/{route}")
        return text
