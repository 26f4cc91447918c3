"""The numbered migrations. The store has format N once the one numbered N is done.

- `NNNN_name.cypher` holds statements that end in semicolons, such as those that make indexes. One
  that a crash interrupts is run again, so each must be safe to repeat (IF NOT EXISTS).
- `NNNN_name.py` has `STEPS`, a list of what `themegraph_cypher.steps` makes. Its queries are files
  under `queries/migrations/`.

A released migration never changes, because stores record their progress by its steps' positions.
"""
