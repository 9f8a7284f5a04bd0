"""Figures for papers. Each function takes a round and gives a matplotlib Figure."""
