-- A post records the entries that it quotes, so that it follows when one is withdrawn.
ALTER TABLE outbox ADD quotes uuid[] NOT NULL DEFAULT '{}';
UPDATE outbox
SET quotes = ARRAY(SELECT jsonb_array_elements_text(args -> 'entries')::uuid), args = args - 'entries'
WHERE args ? 'entries';

-- A model that worded a reply may have repeated the message that it answered.
UPDATE replies SET quotes = quotes || entries.id FROM entries
WHERE bare_text IS NOT NULL AND entries.kind = 'reported'
    AND (entries.channel, entries.ts) = (replies.channel, replies.answers_ts);

CREATE INDEX ON outbox USING gin (quotes) WHERE quotes <> '{}';
CREATE INDEX ON replies USING gin (quotes) WHERE quotes <> '{}';
CREATE INDEX ON outbox (recipient) WHERE kind = 'history';

-- A paused turn needs only its review's id, so its checkpoint holds nobody's words.
DELETE FROM checkpoint_blobs
WHERE channel IN ('contact', 'recollection', 'conversation', 'reading', 'subject', 'articles', 'plan');
DELETE FROM checkpoint_writes
WHERE channel IN ('contact', 'recollection', 'conversation', 'reading', 'subject', 'articles', 'plan');
