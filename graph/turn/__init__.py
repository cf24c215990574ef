"""The steps of a turn. Each takes the state, and returns what it adds."""
