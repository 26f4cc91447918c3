// Choose these Words, and no others, for the next projection.
CALL () { MATCH (word:Projected) REMOVE word:Projected }
UNWIND $words AS id
MATCH (word:Word) WHERE elementId(word) = id
SET word:Projected
