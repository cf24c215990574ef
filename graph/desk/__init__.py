"""What is done to tickets and reviews, by the bot or by staff, and who is told of it."""
