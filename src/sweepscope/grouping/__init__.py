"""Grouping methods, their scores, and the evidence across the iterations of a sweep."""
