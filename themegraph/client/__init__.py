"""The HTTP client, and the models that it shares with the service."""
