"""Answers about many documents. Rows go in and answers come out, with no store."""
