"""The public calls that join several folders, such as `play` and `tournament`."""
