-- Telling other systems of tickets: webhooks, and an issue tracker.

-- The outbox's other half, kept apart so that no backlog here can slow a post to Slack.
-- A row goes once it has been delivered.
CREATE TABLE dispatches (
    -- Numbered with the posts, since operators list and retry both together.
    id bigint PRIMARY KEY DEFAULT nextval(pg_get_serial_sequence('outbox', 'id')),
    token uuid NOT NULL DEFAULT gen_random_uuid(),  -- names it to the receiver, at every attempt
    destination text NOT NULL,
    ticket_id bigint NOT NULL REFERENCES tickets ON DELETE CASCADE,
    args jsonb NOT NULL DEFAULT '{}',  -- ids and fixed words only
    attempts int NOT NULL DEFAULT 0,
    stuck boolean NOT NULL GENERATED ALWAYS AS (attempts >= 5) STORED,  -- shown to operators
    error text,
    lease uuid,
    due_at timestamptz NOT NULL DEFAULT now(),
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON dispatches (ticket_id, destination, id);
CREATE INDEX ON dispatches (destination, due_at);

-- A destination that has asked, by Retry-After, to be left alone.
CREATE TABLE destination_rests (
    destination text PRIMARY KEY,
    until timestamptz NOT NULL
);

-- A ticket that is to have an issue in the tracker, and what has passed between the two.
CREATE TABLE issue_links (
    ticket_id bigint PRIMARY KEY REFERENCES tickets ON DELETE CASCADE,
    token uuid NOT NULL DEFAULT gen_random_uuid(),  -- travels with the issue, to find it again
    version int NOT NULL DEFAULT 1,
    issue_id text UNIQUE,  -- with key and url, null until the issue is known to exist
    key text,
    url text,
    -- Each side as it was last dealt with, so that only a change crosses over, and only once.
    closed_here boolean NOT NULL DEFAULT false,
    closed_there boolean NOT NULL DEFAULT false,
    sent text[] NOT NULL DEFAULT '{}',  -- the marks of what the issue has been told
    heard text[] NOT NULL DEFAULT '{}',  -- the ids of its comments that the customer has been told
    asked text,  -- a write whose answer has not come
    asked_until timestamptz,  -- until when the tracker may yet carry that out
    revision text,  -- the issue's, at the last poll
    checked_at timestamptz NOT NULL DEFAULT now(),
    created_at timestamptz NOT NULL DEFAULT now()
);

ALTER TABLE installation ADD tracker_polled_at timestamptz;
