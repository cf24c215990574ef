-- For a job that came through the API: keyed hashes of its Idempotency-Key and of what it asked.
ALTER TABLE inbox ADD request_key bytea, ADD request_body bytea;
CREATE UNIQUE INDEX ON inbox (request_key) WHERE request_key IS NOT NULL;
