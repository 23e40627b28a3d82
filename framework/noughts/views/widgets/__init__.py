"""The widgets that explain a search."""
