"""The `themegraph` command and the local stack."""
