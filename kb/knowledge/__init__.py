"""Articles, and what search and the SQL agent read of them."""
