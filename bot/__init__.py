"""Slack and the process: listeners, views, workers, commands and embedded servers."""
