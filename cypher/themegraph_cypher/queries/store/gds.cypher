// Which GDS this is.
RETURN gds.version() AS version
