// A row if the Graph Data Science plugin is installed.
SHOW FUNCTIONS YIELD name WHERE name = 'gds.version' RETURN name
