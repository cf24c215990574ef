-- Known issues and their fixes.

CREATE EXTENSION IF NOT EXISTS vector;

CREATE TABLE articles (
    id text PRIMARY KEY,
    product text NOT NULL DEFAULT '',
    title text NOT NULL,
    symptoms text NOT NULL DEFAULT '',
    fix text NOT NULL,
    examples text[] NOT NULL DEFAULT '{}',
    retired boolean NOT NULL DEFAULT false
);

-- What search reads, derived from each article that is not retired.
CREATE TABLE article_index (
    article_id text PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    fingerprint text NOT NULL,  -- of all that this row and its passages were made from
    kind text NOT NULL,  -- the canonical product; '' for any
    codes text[] NOT NULL,  -- model numbers and error codes, as family:key
    terms text[] NOT NULL,  -- full-text lexemes, and the codes' keys
    centre halfvec(384) NOT NULL  -- the mean direction of its passages
);
CREATE INDEX ON article_index (kind);
-- Without fastupdate, since every search would read the pending list that an import leaves.
CREATE INDEX ON article_index USING gin (terms) WITH (fastupdate = off);
CREATE INDEX ON article_index USING hnsw (centre halfvec_ip_ops);

-- One row for the title, the symptoms, the two together, and each example.
CREATE TABLE article_passages (
    article_id text NOT NULL REFERENCES article_index ON DELETE CASCADE,
    embedding halfvec(384) NOT NULL
);
CREATE INDEX ON article_passages (article_id);

-- PostgreSQL's own ranking ignores how rare a word is. A word in no article would weigh 1.
CREATE MATERIALIZED VIEW article_terms AS
SELECT term, count(*) AS articles, ln(1 + (total + 1) / (count(*) + 1)) / ln(total + 2) AS weight
FROM article_index, unnest(terms) AS term, (SELECT count(*)::float AS total FROM article_index) AS n
GROUP BY term, total;
CREATE UNIQUE INDEX ON article_terms (term);
