"""The checks that try a search on generated trees."""
