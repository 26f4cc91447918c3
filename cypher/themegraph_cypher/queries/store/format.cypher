// The store's format and how far the next migration has come, if themegraph has used this database.
MATCH (store:ThemegraphStore) RETURN store {.*} AS progress
