"""The record of a search, its tree, and the reference search that it is compared with."""
