"""Numba loops: arrays in, arrays out. Each releases the GIL and starts no thread."""
