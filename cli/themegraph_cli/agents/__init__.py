"""`themegraph mcp`: the service's questions as tools for an assistant."""
