"""Judging bots and variants: the checker, a class's submissions, and grades."""
