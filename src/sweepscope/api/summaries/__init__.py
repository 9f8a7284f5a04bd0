"""Typed, JSON-ready accounts of results, with no rows in them. Every interface shows these."""
