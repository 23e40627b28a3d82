"""Exam questions on game trees, and the marking of an answer that is worked by hand."""
