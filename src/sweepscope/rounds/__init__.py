"""Runs a round's specification, saving each step, and reads finished rounds back."""
