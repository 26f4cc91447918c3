"""The operations under /v1. Importing a module registers its routes."""

from themegraph_service.api import (
    batches,
    collections,
    document_views,
    documents,
    excerpts,
    jobs,
    keys,
    questions,
    submissions,
    topics,
)

__all__ = [
    "batches",
    "collections",
    "document_views",
    "documents",
    "excerpts",
    "jobs",
    "keys",
    "questions",
    "submissions",
    "topics",
]
