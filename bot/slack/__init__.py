"""Slack itself: its client, its people and channels, its markup and Block Kit."""
