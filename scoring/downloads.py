"""Exports, as files."""

import json
from collections.abc import Iterable

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games.rules.protocol import Json
from scoring import spreadsheet


def _file(name: str, extension: str, content: bytes, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name)[:80]}.{extension}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def csv_file(name: str, rows: Iterable[Iterable[spreadsheet.Cell]]) -> HttpResponse:
    return _file(name, "csv", spreadsheet.write(rows), "text/csv; charset=utf-8")


def json_file(name: str, data: Json) -> HttpResponse:
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
    return _file(name, "json", text.encode(), "application/json")
