"""Documents as weighted terms, and the topics among them."""
