"""The command line. Each command is a thin layer over the Python functions."""
