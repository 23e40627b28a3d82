"""Bots in other languages: building them, running them, and the protocols that they speak."""
