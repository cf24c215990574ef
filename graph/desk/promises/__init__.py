"""What staff promise customers: noticing it, keeping it on record, and chasing it."""
