-- The way of a message: in through the inbox, through a turn, out through the outbox.

CREATE TABLE inbox (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    channel text NOT NULL,
    ts text NOT NULL,
    thread_ts text,
    user_id text,  -- null only when a deletion arrived before its message
    audience text,  -- as the event told it
    text text,  -- null once dealt with or deleted; the row stays, to recognise redelivery
    files jsonb NOT NULL DEFAULT '[]',
    addressed boolean NOT NULL DEFAULT false,
    stated_intent text,  -- from a button or a member of staff, and so not the engine's to judge
    edited_ts numeric NOT NULL DEFAULT 0,
    deleted boolean NOT NULL DEFAULT false,
    revision int NOT NULL DEFAULT 1,  -- a turn commits only on the revision that it read
    waiting boolean NOT NULL DEFAULT true,
    failures int NOT NULL DEFAULT 0,
    action text,  -- what its turn did
    fragment boolean NOT NULL DEFAULT false,  -- context for the next message
    doubtful boolean NOT NULL DEFAULT false,  -- left unanswered, and perhaps wrongly
    case_id bigint REFERENCES cases ON DELETE SET NULL,
    at timestamptz NOT NULL,
    received_at timestamptz NOT NULL,
    UNIQUE (channel, ts)
);
CREATE INDEX ON inbox (user_id, at);
CREATE INDEX ON inbox (user_id) WHERE waiting;
CREATE INDEX ON inbox (case_id);
CREATE INDEX ON inbox (received_at);
CREATE INDEX ON inbox (received_at) WHERE text IS NOT NULL;

CREATE TABLE takeovers (
    channel text NOT NULL,
    thread_ts text NOT NULL,
    taken_by text,  -- null: handed back
    as_of_ts numeric NOT NULL,  -- events arrive in any order; the latest one written counts
    PRIMARY KEY (channel, thread_ts)
);

-- What is said, or waits to be said, to a customer.
CREATE TABLE replies (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id text NOT NULL,
    case_id bigint REFERENCES cases ON DELETE CASCADE,
    kind text NOT NULL,
    channel text,  -- null: their DM
    thread_ts text,
    answers_ts text,
    text text NOT NULL,
    -- Sent in place of text if an entry that it quotes is gone, or is no longer for this audience.
    bare_text text,
    quotes uuid[] NOT NULL DEFAULT '{}',
    handler text,  -- named after the text, as a mention
    afterword text,
    fix_id bigint REFERENCES fixes ON DELETE SET NULL,
    firm boolean NOT NULL DEFAULT false,  -- goes out even where the bot is keeping quiet
    version int NOT NULL DEFAULT 1,
    status text NOT NULL CHECK (status IN ('draft', 'released', 'discarded', 'retracted')),
    decided_by text,  -- who released, discarded or retracted it
    trace jsonb,  -- the turn's path, grounds and recalled entry ids
    at timestamptz NOT NULL
);
CREATE INDEX ON replies (user_id, channel, id);
CREATE INDEX ON replies (case_id);
CREATE INDEX ON replies (fix_id) WHERE fix_id IS NOT NULL;
CREATE INDEX ON replies (at) WHERE case_id IS NULL;

CREATE TABLE reviews (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    turn_id text NOT NULL UNIQUE,  -- the checkpoint thread that is paused
    user_id text NOT NULL,
    case_id bigint NOT NULL REFERENCES cases ON DELETE CASCADE,
    ticket_id bigint NOT NULL REFERENCES tickets ON DELETE CASCADE,
    draft_id bigint NOT NULL REFERENCES replies ON DELETE CASCADE,
    reason text NOT NULL CHECK (reason IN ('safety', 'legal', 'repeat')),
    status text NOT NULL DEFAULT 'pending'
        CHECK (status IN ('pending', 'approved', 'rejected', 'cancelled')),
    announced boolean NOT NULL DEFAULT false,  -- its draft is written and its cards are queued
    concluded boolean NOT NULL DEFAULT false,  -- its turn has acted on the decision
    failures int NOT NULL DEFAULT 0,  -- of its turn's attempts at the next of those two steps
    decided_by text,
    decided_at timestamptz,
    opened_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX one_pending_review_a_case ON reviews (case_id) WHERE status = 'pending';
CREATE INDEX ON reviews (case_id);
CREATE INDEX ON reviews (ticket_id);
CREATE INDEX ON reviews (draft_id);
CREATE INDEX ON reviews (user_id) WHERE NOT concluded;

-- One row a Slack message. It is rendered from the records each time that it is sent, so
-- raising its version brings a posted message up to date.
CREATE TABLE outbox (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key text NOT NULL UNIQUE,
    token uuid NOT NULL DEFAULT gen_random_uuid(),  -- travels with the post, to find it again
    kind text NOT NULL,
    ref bigint,  -- the row that it shows
    args jsonb NOT NULL DEFAULT '{}',  -- ids and fixed words only
    case_id bigint,  -- no foreign key: a post must outlive its case, to be blanked
    live boolean NOT NULL DEFAULT false,  -- follows every change to its case
    recipient text,  -- a person, for a DM
    channel text,
    thread_ts text,
    lane text,  -- posts in one lane go out in order
    ts text,
    state text NOT NULL DEFAULT 'waiting'
        CHECK (state IN ('waiting', 'sent', 'dropped', 'failed', 'parked')),
    version int NOT NULL DEFAULT 1,
    unsure boolean NOT NULL DEFAULT false,  -- Slack may have it already: look before posting
    plainness int NOT NULL DEFAULT 0,  -- how many times Slack asked for a simpler payload
    attempts int NOT NULL DEFAULT 0,
    error text,
    lease uuid,
    recheck_at timestamptz,  -- when to look for a second copy that may have landed late
    turn text,  -- the log id of the turn that queued it
    due_at timestamptz NOT NULL DEFAULT now(),
    created_at timestamptz NOT NULL DEFAULT now(),
    CHECK (recipient IS NOT NULL OR channel IS NOT NULL)
);
CREATE INDEX ON outbox (lane, id) WHERE state = 'waiting';
CREATE INDEX ON outbox (id) WHERE state IN ('failed', 'parked');
CREATE INDEX ON outbox (recheck_at) WHERE recheck_at IS NOT NULL;
CREATE INDEX ON outbox (kind, ref);
CREATE INDEX ON outbox (case_id);
CREATE INDEX ON outbox (channel, ts);
