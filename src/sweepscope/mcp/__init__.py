"""Lets an assistant supervise studies in one folder, by the Model Context Protocol."""
