"""What the local engine knows of other languages: enough to hold a hazard, and fetch a person."""
