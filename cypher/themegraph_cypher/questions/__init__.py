"""Questions about a document, and across the documents of a collection."""
