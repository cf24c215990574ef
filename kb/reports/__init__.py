"""Read-only summaries of the records."""
