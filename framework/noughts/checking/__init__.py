"""Checking a bot or a variant, and explaining what is wrong with it."""
