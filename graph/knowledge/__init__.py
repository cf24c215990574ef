"""Publishing articles, finding them, and drafting new ones from repairs."""
