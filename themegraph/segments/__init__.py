"""Topic segments."""
