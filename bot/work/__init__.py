"""What runs outside a listener: turns, delivery, retains and scheduled work."""
