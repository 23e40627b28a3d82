"""Runs tournaments: the schedule, the games, the results folder and the standings."""
