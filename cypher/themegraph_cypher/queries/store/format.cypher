// The store's format version, if themegraph has used this database.
MATCH (store:ThemegraphStore) RETURN store.version AS version
