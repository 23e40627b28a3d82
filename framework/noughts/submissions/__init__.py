"""Sorts a learning platform's download into one entry for each student."""
