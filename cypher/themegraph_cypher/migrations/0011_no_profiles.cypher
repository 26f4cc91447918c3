// Similar documents are found from the index of words, so a Document needs no profile.
MATCH (document:Document) WHERE document.profile IS NOT NULL
CALL (document) { REMOVE document.profile } IN TRANSACTIONS OF 2000 ROWS;
