"""Where bots are put to work: on one position, at a table, or in a match."""
