"""The answer to each question about a collection, as a function of a Selection."""
