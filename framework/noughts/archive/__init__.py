"""Stores games and settings."""
