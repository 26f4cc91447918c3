// Take the one lock that puts all submissions and claims in order. Only a write locks a node, so
// a property is set and removed again. That changes nothing, and logs nothing.
MERGE (queue:Queue {name: 'jobs'}) SET queue.lock = true REMOVE queue.lock
