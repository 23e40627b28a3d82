"""Many bots, each against the others: the schedule, the games, the folder and the ranks."""
