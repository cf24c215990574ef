"""Everything in PostgreSQL: one module a noun, with its SQL beside it."""
