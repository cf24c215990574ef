"""What runs off the queue and the clock."""
