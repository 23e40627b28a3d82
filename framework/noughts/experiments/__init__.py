"""Experiments with bots: a match, a sequential test and a sweep of options."""
