"""Proofs of who wins a game: finding one, its file, checking it, and playing by it."""
