"""`make bench`: Tellonce's speed, beside a plain baseline on the same Slack and Hindsight."""
