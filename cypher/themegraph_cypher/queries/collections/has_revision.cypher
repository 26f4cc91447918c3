// Whether the collection once had the revision with this stamp.
RETURN EXISTS { (:ThemegraphRevision {collection: $name, stamp: $stamp}) } AS found
