-- Outbreaks, draft articles and the weekly post.

CREATE INDEX live_reports ON entries (at) WHERE is_report AND ts IS NOT NULL;
CREATE INDEX stated_faults ON entries (at) WHERE kind = 'reported' AND states_fault;

CREATE TABLE fault_signatures (
    entry_id uuid PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    method text NOT NULL,
    vector bytea NOT NULL,  -- float16s, never searched here
    symptom text,  -- one of the shipped names, never the customer's words
    error_code text
);

CREATE TABLE outbreaks (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    status text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'resolved', 'dismissed')),
    update_number int NOT NULL DEFAULT 0,  -- with the next two, the latest approved update
    update_text text,
    update_by text,
    ended_by text,
    ended_at timestamptz,
    -- What its alert was last brought up to date with.
    shown_reports int,
    shown_digest text,
    opened_at timestamptz NOT NULL
);

-- Each report that has been weighed, and the outbreak that it is part of, if any.
CREATE TABLE sightings (
    entry_id uuid PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    words_id uuid NOT NULL REFERENCES entries ON DELETE CASCADE,  -- the case's own account
    -- The same entry, or for "same here" the one that it agrees with.
    signed_id uuid REFERENCES fault_signatures ON DELETE SET NULL,
    outbreak_id bigint REFERENCES outbreaks ON DELETE SET NULL
);
CREATE INDEX ON sightings (words_id);
CREATE INDEX ON sightings (signed_id);
CREATE INDEX ON sightings (outbreak_id) WHERE outbreak_id IS NOT NULL;

-- What staff have decided for one case of an outbreak: an update to send or a ticket to close.
CREATE TABLE outbreak_errands (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    outbreak_id bigint NOT NULL REFERENCES outbreaks ON DELETE CASCADE,
    case_id bigint NOT NULL REFERENCES cases ON DELETE CASCADE,
    update_number int,
    thread text,
    ticket_id bigint REFERENCES tickets ON DELETE CASCADE,
    words text NOT NULL,
    author text NOT NULL,
    done boolean NOT NULL DEFAULT false,
    CHECK ((update_number IS NULL) <> (ticket_id IS NULL)),
    UNIQUE (case_id, outbreak_id, update_number),
    UNIQUE (outbreak_id, update_number, thread)
);
CREATE INDEX ON outbreak_errands (ticket_id);
CREATE INDEX ON outbreak_errands (id) WHERE NOT done;

-- One row for each fixed ticket that has been looked at, so that none is offered twice.
CREATE TABLE article_drafts (
    ticket_id bigint PRIMARY KEY REFERENCES tickets ON DELETE CASCADE,
    outbreak_id bigint UNIQUE REFERENCES outbreaks ON DELETE SET NULL,
    status text NOT NULL
        CHECK (status IN ('needless', 'offered', 'approved', 'published', 'discarded')),
    article_id text NOT NULL DEFAULT 'KB-' || upper(left(gen_random_uuid()::text, 8)),
    product text NOT NULL DEFAULT '',
    title text NOT NULL DEFAULT '',
    symptoms text NOT NULL DEFAULT '',
    fix text NOT NULL DEFAULT '',
    sources uuid[] NOT NULL DEFAULT '{}',  -- the entries that it was written from
    version int NOT NULL DEFAULT 1,
    decided_by text
);
CREATE INDEX ON article_drafts USING gin (sources);
CREATE INDEX ON article_drafts (ticket_id) WHERE status = 'approved';

CREATE TABLE weekly_posts (
    first_day date PRIMARY KEY
);

-- Whatever was derived from an entry goes when its words are forgotten or put right.
CREATE FUNCTION drop_what_was_derived() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM sightings WHERE entry_id = OLD.id OR words_id = OLD.id;
    DELETE FROM fault_signatures WHERE entry_id = OLD.id;
    UPDATE article_drafts
    SET status = 'needless', product = '', title = '', symptoms = '', fix = '', sources = '{}'
    WHERE sources @> ARRAY[OLD.id];
    RETURN NULL;
END
$$;
CREATE TRIGGER words_forgotten AFTER DELETE ON entries FOR EACH ROW
    EXECUTE FUNCTION drop_what_was_derived();
CREATE TRIGGER words_changed AFTER UPDATE OF text, wrong ON entries FOR EACH ROW
    WHEN (NEW.text <> OLD.text OR NEW.wrong)
    EXECUTE FUNCTION drop_what_was_derived();
