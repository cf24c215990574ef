"""The workflow's steps, one module each. A step takes the state and returns what it adds."""
