"""Many isolated bots, each against the others: the schedule, the games, the folder, the ranks."""
