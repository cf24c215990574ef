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
