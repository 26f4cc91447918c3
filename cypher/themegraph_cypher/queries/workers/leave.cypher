// This worker has stopped.
MATCH (worker:Worker {id: $id}) DELETE worker
