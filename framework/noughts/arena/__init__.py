"""Runs bots in games: the game loop, matches, analyses, traces and the coach."""
