// Every index, those behind constraints too.
SHOW INDEXES YIELD name, labelsOrTypes RETURN name, labelsOrTypes AS labels
