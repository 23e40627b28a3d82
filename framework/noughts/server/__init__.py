"""The web server: a board for each visitor, and rooms in which two of them play."""
