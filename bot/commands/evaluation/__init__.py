"""The measures behind `eval`."""
