// What is stored or queued under some ids, or came from a table: the newest job first, and
// documents last. Jobs are read first, so that one which ends meanwhile is met as its document.
CALL () {
  MATCH (job:Job) WHERE job.load IS NOT NULL
  WITH job WHERE job.collection = $collection AND job.digest IS NOT NULL
  WITH job ORDER BY job.sequence DESC
  RETURN job.document_id AS id, job AS holder
  UNION ALL
  MATCH (document:Document) WHERE document.collection = $collection AND document.id > ''
  RETURN document.id AS id, document AS holder
}
WITH id, holder WHERE holder.table = $table OR id STARTS WITH $table OR id IN $ids
RETURN id, holder.table AS table, holder.text_digest AS text_digest, holder.digest AS digest,
       coalesce(left(holder.text, $characters), '') AS opening
