"""The values that every layer passes on. Nothing here computes much, or needs a server."""
