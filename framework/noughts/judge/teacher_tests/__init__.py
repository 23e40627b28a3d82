"""The check that gives a student's function to a teacher's own test."""
