// The least that shows that the server answers.
RETURN 1 AS answer
