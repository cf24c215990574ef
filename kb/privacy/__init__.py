"""Finding, taking back and erasing what is stored about a person."""
