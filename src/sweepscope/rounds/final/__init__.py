"""The final grouping: what the analyst chose and edited, or else what the verdict recommends."""
