-- For a job that came through the API: keyed hashes of its Idempotency-Key and of what it asked.
ALTER TABLE inbox ADD request_key bytea, ADD request_body bytea;
CREATE UNIQUE INDEX ON inbox (request_key) WHERE request_key IS NOT NULL;

-- The help desk whose export an imported ticket came from, and the entries that its file has given.
ALTER TABLE tickets ADD imported_from text, ADD imported_parts text[];
UPDATE tickets SET imported_parts = CASE WHEN outcome IS NULL
    THEN '{reported}'::text[] ELSE '{reported,outcome}' END
WHERE import_key IS NOT NULL;

-- A person has changed it, so that no import may. The log names only the corrected entry's ticket.
ALTER TABLE entries ADD amended boolean NOT NULL DEFAULT false;
UPDATE entries SET amended = true FROM tickets
WHERE tickets.id = ticket_id AND import_key IS NOT NULL AND (wrong OR EXISTS (
    SELECT FROM ticket_events WHERE ticket_id = tickets.id AND action = 'corrected_entry'));

-- `exported_as` is a hash of the article as a help centre's export last gave it.
ALTER TABLE articles ADD staff_only boolean NOT NULL DEFAULT false, ADD exported_as text;

DO $$
BEGIN
    CREATE OR REPLACE VIEW article_views.articles WITH (security_barrier) AS
        SELECT id, product, title, symptoms, fix FROM articles WHERE NOT (retired OR staff_only);
    CREATE OR REPLACE VIEW article_views.examples WITH (security_barrier) AS
        SELECT id AS article_id, unnest(examples) AS example FROM articles
        WHERE NOT (retired OR staff_only);
EXCEPTION WHEN invalid_schema_name THEN
    NULL;  -- The owner was not allowed to make it, and the SQL agent is off.
END
$$;
