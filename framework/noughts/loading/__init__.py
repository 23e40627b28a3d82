"""Loads a bot or a variant from a spec, a file or a notebook."""
