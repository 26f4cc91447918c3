"""Celery workers: they take jobs from the store and leave documents in it."""
