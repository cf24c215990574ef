"""Customers, and the record of each of their problems."""
