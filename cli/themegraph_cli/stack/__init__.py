"""The local stack: Neo4j, Redis, workers and the API, run from one home."""
