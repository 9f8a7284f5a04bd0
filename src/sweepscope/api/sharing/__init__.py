"""Summaries and figures for someone who does not hold the study, such as an assistant."""
