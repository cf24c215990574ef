"""What is done when time passes and nobody acts."""
