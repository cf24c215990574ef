"""What reads and writes language."""
