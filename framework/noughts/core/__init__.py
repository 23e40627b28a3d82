"""What every other part is made of. It needs only the standard library."""
