"""Keyphrases, and the labels made of them."""
