"""Writes a table as CSV that a spreadsheet opens."""

import csv
import io
from collections.abc import Iterable


def csv_bytes(header: Iterable[object], rows: Iterable[Iterable[object]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows([header, *rows])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8.
