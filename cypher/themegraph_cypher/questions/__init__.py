"""What the questions need from Neo4j. `themegraph.collection.questions` works out the answers."""
