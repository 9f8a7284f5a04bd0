"""Reads single columns: their names, and their values as numbers, times, places or ids."""
