"""A learning platform's download, as one folder for each student."""
