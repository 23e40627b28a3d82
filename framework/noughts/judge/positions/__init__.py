"""The checks that ask a bot for its move in positions of a real game."""
