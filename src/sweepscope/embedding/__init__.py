"""Embedding methods and the measures of how faithful an embedding is."""
