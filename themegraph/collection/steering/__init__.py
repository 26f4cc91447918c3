"""A stored collection's topics over time: their ids, users' edits, and what each refresh keeps."""
