"""The board that people play on, in a notebook or a page."""
