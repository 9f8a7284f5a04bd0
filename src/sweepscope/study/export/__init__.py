"""Writes results beside the source rows, in formats that other tools read."""

from sweepscope.study.export.files import replacing, require_not_input
from sweepscope.study.export.rows import export_rows
from sweepscope.study.export.tables import csv_bytes, write_table

__all__ = ["csv_bytes", "export_rows", "replacing", "require_not_input", "write_table"]
