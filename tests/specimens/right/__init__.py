"""Perfect players of the classic game, each a whole file in a style of its own."""
