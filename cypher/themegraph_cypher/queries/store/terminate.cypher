// Roll a transaction back, which frees its locks.
TERMINATE TRANSACTION $id
