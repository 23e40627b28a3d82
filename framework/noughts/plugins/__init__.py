"""Finding bots and variants, and making them from their names and options."""
