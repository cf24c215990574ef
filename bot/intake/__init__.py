"""From Slack's events, and its history, to inbox rows."""
