"""The defaults, the papers and the peers, on the same held-out documents."""
