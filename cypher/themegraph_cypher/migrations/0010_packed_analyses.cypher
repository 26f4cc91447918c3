// From here on a Document's analysis is compressed. One that is not is read as it is.
DROP INDEX themegraph_document_digest IF EXISTS;
