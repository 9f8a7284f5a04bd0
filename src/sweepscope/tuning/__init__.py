"""The tuning loop, its objective, its diagnosis and its planners."""
