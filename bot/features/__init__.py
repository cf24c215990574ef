"""One module or folder a feature: its buttons, posts and scheduled work, behind `register()`."""
