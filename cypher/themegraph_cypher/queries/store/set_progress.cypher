// Record how far the migrations have come.
MATCH (store:ThemegraphStore) SET store += $progress
