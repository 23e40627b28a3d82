"""Rubrics, marks and gradebooks."""
