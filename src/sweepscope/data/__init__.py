"""Readers, roles, preparation and the data check."""
