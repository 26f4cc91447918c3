"""A Document in, Tokens out: spaCy, and NumPy arrays from here on."""
