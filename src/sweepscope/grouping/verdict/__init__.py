"""Says which setting of a sweep to trust, and why."""
