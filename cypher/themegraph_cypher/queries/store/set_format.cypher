// Record that a migration is done.
MERGE (store:ThemegraphStore {name: 'themegraph'})
SET store.version = CASE WHEN store.version > $version THEN store.version ELSE $version END
