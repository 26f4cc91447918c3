// Record that the first migration is done, unless another part has.
MERGE (store:ThemegraphStore {name: 'themegraph'}) ON CREATE SET store.version = 1
