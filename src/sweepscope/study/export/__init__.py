"""Writes results beside the source rows, in formats that other tools read."""

from sweepscope.study.export.merging import merged
from sweepscope.study.export.rows import export_rows
from sweepscope.study.export.tables import csv_bytes

__all__ = ["csv_bytes", "export_rows", "merged"]
