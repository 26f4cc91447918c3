"""A collection as files for other tools. Rows go in and pieces of text come out."""
