// Take the lock under which one part at a time does a batch of a migration.
MATCH (store:ThemegraphStore)
SET store.lock = true REMOVE store.lock
RETURN store {.*} AS progress
