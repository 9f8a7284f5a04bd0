"""Which of a source's rows and columns are in use, and in which roles."""
