"""Commands and terminal output. Results go to stdout; progress and errors go to stderr."""

from sweepscope.cli.app import main

__all__ = ["main"]
