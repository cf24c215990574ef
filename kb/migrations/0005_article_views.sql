-- All that the SQL agent may read. Its role belongs to the server, not to this database, so
-- kb/reader_role.py makes it and grants these views at each start.

-- One row, so that every process logs in with the same password and none locks another out.
CREATE TABLE reader_password (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    password text NOT NULL
);

DO $$
BEGIN
    CREATE SCHEMA article_views;

    -- The barrier keeps a query's own conditions, and their errors, away from retired rows.
    CREATE VIEW article_views.articles WITH (security_barrier) AS
        SELECT id, product, title, symptoms, fix FROM articles WHERE NOT retired;

    CREATE VIEW article_views.examples WITH (security_barrier) AS
        SELECT id AS article_id, unnest(examples) AS example FROM articles WHERE NOT retired;
EXCEPTION WHEN insufficient_privilege THEN
    NULL;  -- The bot works without the agent, and says at start-up that it is off.
END
$$;
