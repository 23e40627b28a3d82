"""`check_variant`: whether a game keeps the promises that bots, boards and caches rely on."""
