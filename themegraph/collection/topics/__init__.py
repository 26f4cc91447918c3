"""A collection's topics."""
