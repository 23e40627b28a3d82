"""The game loop, and what is built on asking a bot: matches, analyses, traces and the coach."""
