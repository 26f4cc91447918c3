"""Rebuilds every shipped weight from a folder of gold data."""
