"""The graph store: Cypher files, migrations, and thin typed Python over them."""
