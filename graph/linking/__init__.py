"""Which case and device an ask belongs to: a pure function of its reading and the records."""
