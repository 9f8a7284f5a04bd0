"""Turns columns and matrices into features."""
