"""Messages on their way in, and posts on their way out."""
