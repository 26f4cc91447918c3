"""Decides once what is a heading, a speaker, a citation or boilerplate, for the Structure."""
