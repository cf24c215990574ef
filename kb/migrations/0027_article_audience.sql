-- An audience belongs to its article, so that it goes along through an export and an import.
ALTER TABLE articles ADD internal boolean NOT NULL DEFAULT false;
UPDATE articles SET internal = true
WHERE id IN (SELECT article_id FROM learned_answers WHERE internal);
ALTER TABLE learned_answers DROP internal;
