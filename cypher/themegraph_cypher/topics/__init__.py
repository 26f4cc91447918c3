"""Keeping a collection's vectors and topics. `themegraph.collection.steering` has the logic."""
