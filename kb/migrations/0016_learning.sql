-- What staff wrote in a ticket's thread, kept for a few days to draft an answer from.
CREATE TABLE staff_replies (
    ticket_id bigint NOT NULL REFERENCES tickets ON DELETE CASCADE,
    channel text NOT NULL,
    thread_ts text NOT NULL,
    ts text NOT NULL,
    author text NOT NULL,
    text text NOT NULL,  -- empty once the message is deleted
    version numeric NOT NULL,  -- the ts of its last edit
    at timestamptz NOT NULL,
    considered boolean NOT NULL DEFAULT false,
    PRIMARY KEY (channel, ts, ticket_id)
);
CREATE INDEX ON staff_replies (ticket_id);

ALTER TABLE article_drafts ADD internal boolean NOT NULL DEFAULT false;

-- Beside articles, so that an import cannot change an audience. It is written before its article.
CREATE TABLE learned_answers (
    article_id text PRIMARY KEY,
    author text NOT NULL,
    learned_at timestamptz NOT NULL,
    internal boolean NOT NULL,
    judged_until bigint NOT NULL DEFAULT 0  -- the last of the fixes for which it has been retired
);

-- Questions that nothing on file answered.
CREATE TABLE gaps (
    ticket_id bigint PRIMARY KEY REFERENCES tickets ON DELETE CASCADE,
    entry_id uuid NOT NULL REFERENCES entries ON DELETE CASCADE,
    topic bigint NOT NULL,  -- shared by those that mean the same
    question text NOT NULL,  -- without its asker's details
    embedding halfvec(384) NOT NULL,
    asked_at timestamptz NOT NULL,
    filled boolean NOT NULL DEFAULT false
);
CREATE INDEX ON gaps (entry_id);
CREATE INDEX ON gaps (topic);
CREATE INDEX ON gaps (asked_at);
CREATE INDEX ON tickets (opened_at) WHERE grounds ? 'unanswered';

CREATE FUNCTION drop_gap() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM gaps WHERE entry_id = OLD.id;
    RETURN NULL;
END
$$;
CREATE TRIGGER question_changed AFTER UPDATE OF text, wrong ON entries FOR EACH ROW
    WHEN (NEW.text <> OLD.text OR NEW.wrong) EXECUTE FUNCTION drop_gap();

-- Files that supervisors sent to the bot, to be added to its documents.
CREATE TABLE uploads (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    file_id text NOT NULL UNIQUE,
    name text NOT NULL,
    internal boolean,  -- null until they choose
    leased_until timestamptz NOT NULL DEFAULT '-infinity',
    result text  -- what they are told of it, once it has been read
);
