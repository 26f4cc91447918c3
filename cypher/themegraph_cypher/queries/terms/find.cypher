// Which of these names are Terms.
UNWIND $names AS name
MATCH (:Term {collection: $collection, name: name})
RETURN name
