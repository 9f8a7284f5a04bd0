"""The planner that is a language model."""

from sweepscope.tuning.agent.agent import Agent

__all__ = ["Agent"]
