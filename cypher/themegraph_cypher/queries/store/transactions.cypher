// The open transactions. One that waits for a lock has the status "Blocked by: [ID, ...]".
SHOW TRANSACTIONS YIELD transactionId, status, currentQuery, metaData, estimatedUsedHeapMemory
RETURN transactionId AS id, status, coalesce(currentQuery, '') = '' AS idle, metaData AS marks,
       coalesce(estimatedUsedHeapMemory, 0) AS bytes
