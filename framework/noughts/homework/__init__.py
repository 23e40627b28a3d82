"""Judges a part of some homework: a function, by what is expected of it."""
