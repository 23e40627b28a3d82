"""The hooks, the registry of bots and variants, and the specs that name them."""
