ALTER TABLE entries DROP CONSTRAINT entries_kind_check, ADD CONSTRAINT entries_kind_check
    CHECK (kind IN ('reported', 'tried', 'outcome', 'note', 'promised'));
CREATE INDEX ON entries (channel, ts) WHERE kind = 'promised';

-- A promise hangs from the entry that holds its words, which gives it its case and its audience.
CREATE TABLE promises (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    entry_id uuid NOT NULL REFERENCES entries ON DELETE CASCADE,
    promiser text NOT NULL,
    text text NOT NULL,
    due timestamptz NOT NULL,
    timed boolean NOT NULL,  -- false: only a day was given
    utc_offset text NOT NULL,  -- the desk's when it falls due, as +01:00
    state text NOT NULL
        CHECK (state IN ('open', 'kept', 'missed', 'moved', 'dropped', 'dismissed')),
    told boolean NOT NULL,  -- the customer has been sent this date
    replaces bigint REFERENCES promises ON DELETE SET NULL,
    made_at timestamptz NOT NULL,
    remind_at timestamptz,  -- null once it is done
    missed_at timestamptz NOT NULL,
    ended_at timestamptz  -- a missed promise is still owed until it ends
);
CREATE INDEX ON promises (entry_id);
CREATE INDEX ON promises (replaces) WHERE replaces IS NOT NULL;
CREATE INDEX ON promises (due) WHERE ended_at IS NULL;

CREATE FUNCTION follow_promised_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM promises WHERE entry_id = NEW.id AND NEW.wrong;
    UPDATE promises SET text = NEW.text WHERE entry_id = NEW.id AND strpos(NEW.text, text) = 0;
    RETURN NULL;
END
$$;
CREATE TRIGGER promised_words_changed AFTER UPDATE OF text, wrong ON entries FOR EACH ROW
    WHEN (NEW.text <> OLD.text OR NEW.wrong) EXECUTE FUNCTION follow_promised_words();

-- Each message of staff's in a case's thread, as it was last read. It holds no words.
CREATE TABLE promise_readings (
    case_id bigint NOT NULL REFERENCES cases ON DELETE CASCADE,
    ts text NOT NULL,
    version numeric NOT NULL,  -- the ts of its last edit
    dues timestamptz[] NOT NULL,
    PRIMARY KEY (case_id, ts)
);
