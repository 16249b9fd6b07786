"""Whole tournaments played by chance, many at a time, to compare formats."""
