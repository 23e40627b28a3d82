"""Algorithmic debugging: finding the first wrong call in a search, with the solver as oracle."""
