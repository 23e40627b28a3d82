"""Searches with one mistake each, which the first line of each file tells."""
