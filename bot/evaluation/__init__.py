"""Measuring judgement on labelled files, through the same code as a live turn."""
