"""Pictures of positions, results and searches."""
