"""Standalone web pages, such as a tournament's results and a student's feedback."""
