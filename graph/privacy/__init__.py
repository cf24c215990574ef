"""Correcting and erasing what is remembered, on request or with age."""
