"""The week's figures for people to read: as text, as JSON and as a page."""
