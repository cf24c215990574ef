ALTER TABLE tickets DROP CONSTRAINT tickets_outcome_check, ADD CONSTRAINT tickets_outcome_check
    CHECK (outcome IN ('fixed', 'no_fault', 'declined', 'duplicate', 'not_a_case', 'withdrawn'));

-- The cases that a reply asks its customer to choose from: their ids, by their buttons' labels.
ALTER TABLE replies ADD choices json;

-- What a colleague adds to a case's thread is found by its author, for their erasure.
CREATE INDEX ON entries (author) WHERE ts IS NOT NULL AND author IS NOT NULL;

-- A desk's own matters that cannot wait.
CREATE TABLE urgent_topics (
    name text PRIMARY KEY,
    phrases text[] NOT NULL,
    advice text NOT NULL,
    tell text[] NOT NULL  -- user ids; empty: the supervisors
);

-- English stems with no stop words, since "down" and "not" are what such a phrase turns on.
CREATE TEXT SEARCH DICTIONARY tellonce_stems (TEMPLATE = snowball, LANGUAGE = english);
CREATE TEXT SEARCH CONFIGURATION tellonce_words (COPY = english);
ALTER TEXT SEARCH CONFIGURATION tellonce_words ALTER MAPPING REPLACE english_stem WITH tellonce_stems;
