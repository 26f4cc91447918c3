// Record that a sign-in token is used, and say whether it was still unused. The store's node is
// locked first, and remembers each token, with its time, for as long as it could be valid.
MATCH (store:ThemegraphStore {name: 'themegraph'})
SET store.lock = true REMOVE store.lock
WITH store, [entry IN coalesce(store.spent_tokens, [])
             WHERE toInteger(split(entry, ' ')[0]) > timestamp() - $remember] AS spent
WHERE none(entry IN spent WHERE split(entry, ' ')[1] = $nonce)
SET store.spent_tokens = spent + (toString(timestamp()) + ' ' + $nonce)
RETURN true AS unused
