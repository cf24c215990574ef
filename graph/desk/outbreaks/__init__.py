"""Outbreaks: several customers reporting one fault on one product, more often than is usual."""
