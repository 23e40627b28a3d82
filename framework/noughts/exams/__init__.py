"""Generates exam questions on game trees, and marks answers that are worked by hand."""
