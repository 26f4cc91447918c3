// Take the one lock that puts all submissions and claims in order. A write to a node locks it.
MERGE (queue:Queue {name: 'jobs'}) REMOVE queue.lock
