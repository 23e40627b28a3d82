"""Finds the first wrong call of a search, and words the hint. Nothing here changes a verdict."""
