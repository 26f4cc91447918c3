// Choose the Words to project. No other transaction sees the label, and the projection removes it.
UNWIND $words AS id
MATCH (word:Word) WHERE elementId(word) = id
SET word:Projected
