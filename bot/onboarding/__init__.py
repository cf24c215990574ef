"""What `setup` and `doctor` are made of. A check says what it found, or raises UserError."""
