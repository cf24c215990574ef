-- The desk's own documents, cut into the passages that search ranks.

-- What was added in one go: a file, a folder, a zip, a site or an upload.
CREATE TABLE collections (
    location text PRIMARY KEY,  -- an absolute path, a URL, or an upload's name
    kind text NOT NULL CHECK (kind IN ('path', 'site', 'upload')),
    internal boolean NOT NULL,
    tried_at timestamptz NOT NULL,  -- when reading it last began
    failure text,  -- why that failed, if it did
    removed text[] NOT NULL DEFAULT '{}'  -- addresses within it that a sync must not bring back
);

CREATE TABLE documents (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    collection text NOT NULL REFERENCES collections ON DELETE CASCADE,
    file text NOT NULL,  -- its path within the collection, or its URL
    title text NOT NULL,
    url text,
    fingerprint text NOT NULL,  -- of all that its passages were made from
    UNIQUE (collection, file)
);

CREATE TABLE passages (
    key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text NOT NULL UNIQUE,  -- from its place and its words, so it lasts as long as they do
    document_id bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    heading text NOT NULL,
    page integer,
    text text NOT NULL,  -- as search reads it: its headings, then its words without markup
    answer text NOT NULL,  -- as it is quoted, in Markdown
    embedding halfvec(384) NOT NULL
);
-- A search reads some dozens of embeddings, and one stored out of line costs a look-up more.
ALTER TABLE passages ALTER embedding SET STORAGE PLAIN;
CREATE INDEX ON passages (document_id);
CREATE INDEX ON passages USING hnsw (embedding halfvec_ip_ops);

-- PostgreSQL's parser would keep "Settings/General" whole, and tell "Wi-Fi" from "wifi".
CREATE FUNCTION terms_of(words text) RETURNS tsvector LANGUAGE sql IMMUTABLE
RETURN to_tsvector('english', regexp_replace(
    regexp_replace(words, '\m(wi|e)-', '\1', 'gi'), '[[:punct:]]+', ' ', 'g'
));

-- An inverted index for BM25. Unlike GIN it gives a term's best passages without reading the rest.
CREATE TABLE passage_terms (
    passage bigint NOT NULL REFERENCES passages ON DELETE CASCADE,
    term text COLLATE "C" NOT NULL,
    weight real NOT NULL  -- from 0 to 1: how often it occurs, for the passage's length
);
CREATE INDEX ON passage_terms (passage);
CREATE INDEX ON passage_terms (term, weight DESC, passage);

-- BM25's inverse document frequency. The empty term stands for any word that no passage has.
CREATE MATERIALIZED VIEW term_rarities AS
SELECT term, ln(1 + (total - uses + 0.5) / (uses + 0.5)) AS rarity
FROM (SELECT term, count(*) AS uses FROM passage_terms GROUP BY term UNION ALL SELECT '', 0) AS used,
     (SELECT count(*)::float AS total FROM passages) AS counted;
CREATE UNIQUE INDEX ON term_rarities (term);
