"""The study: its folder format, journal and export."""
