"""The checks and look-ups behind `setup` and `doctor`."""
