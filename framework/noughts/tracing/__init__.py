"""A search recorded as a tree. This is the data; `views` draws it."""
