"""Measurements of the whole product. They are not part of the package."""
