"""Text as words: cleaning, splitting, stop words and languages."""
