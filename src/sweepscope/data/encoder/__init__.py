"""Turns texts into meaning vectors, with a sentence encoder that runs on this machine."""
