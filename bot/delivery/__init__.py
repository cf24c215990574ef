"""From outbox rows to Slack."""
