"""The bot's own words, and plain tools for other people's."""
