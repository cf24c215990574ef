-- Who the customers are, and the record of each of their problems.

-- One row: a database belongs to one Slack installation, so a user id alone names a customer.
CREATE TABLE installation (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    team_id text,
    first_started_at timestamptz,
    erasure_key uuid NOT NULL DEFAULT gen_random_uuid()
);
INSERT INTO installation DEFAULT VALUES;

CREATE TABLE channels (
    id text PRIMARY KEY,
    -- public and private are internal; shared reaches another organisation.
    audience text NOT NULL CHECK (audience IN ('public', 'private', 'shared', 'dm')),
    mode text CHECK (mode IN ('live', 'draft', 'paused')),  -- null: as the settings say
    mode_set_by text,
    invited_ts numeric,
    read_until_ts numeric
);

CREATE TABLE customers (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),  -- also names their Hindsight bank
    user_id text UNIQUE,
    email text UNIQUE CHECK (email = lower(email)),  -- only from imported tickets
    CHECK (user_id IS NOT NULL OR email IS NOT NULL)
);

CREATE TABLE devices (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    customer_id uuid NOT NULL REFERENCES customers ON DELETE CASCADE,
    kind text NOT NULL,
    model text,
    serial text,
    named_in text  -- the channel where the model or serial was given, for the audience rule
);
CREATE INDEX ON devices (customer_id);

CREATE TABLE cases (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    customer_id uuid REFERENCES customers ON DELETE CASCADE,  -- null: imported without a name
    device_id bigint REFERENCES devices ON DELETE SET NULL,
    product text,
    category text NOT NULL,
    priority text NOT NULL DEFAULT 'normal' CHECK (priority IN ('low', 'normal', 'high', 'urgent')),
    status text NOT NULL CHECK (status IN ('asking', 'advised', 'ticketed', 'closed')),
    -- How a case ended without a ticket. Tickets carry their own outcome.
    outcome text CHECK (outcome IN ('confirmed', 'unconfirmed', 'withdrawn')),
    hold text CHECK (hold IN ('legal', 'safety')),
    questions_asked int NOT NULL DEFAULT 0,
    channel text,  -- with thread_ts, where the customer last spoke of it
    thread_ts text,
    opened_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL
);
CREATE INDEX ON cases (customer_id, updated_at);
CREATE INDEX ON cases (device_id);
CREATE INDEX ON cases (opened_at);
CREATE INDEX ON cases (updated_at) WHERE status IN ('asking', 'advised');

CREATE TABLE ticket_numbers (
    year int PRIMARY KEY,
    last int NOT NULL
);

CREATE TABLE tickets (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    reference text NOT NULL UNIQUE,  -- TKT-YYYY-NNNNN, or an imported ticket's own
    case_id bigint NOT NULL REFERENCES cases ON DELETE CASCADE,
    failed_repair_of bigint REFERENCES tickets ON DELETE SET NULL,
    status text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'closed')),
    priority text NOT NULL CHECK (priority IN ('low', 'normal', 'high', 'urgent')),
    assignee text,
    escalated boolean NOT NULL DEFAULT false,
    stage text CHECK (stage IN ('waiting_device', 'waiting_parts', 'waiting_customer', 'ready')),
    outcome text CHECK (outcome IN ('fixed', 'no_fault', 'declined', 'duplicate', 'not_a_case')),
    -- Why the bot opened it, and what it had at hand: ids and fixed phrases, no one's words.
    grounds jsonb NOT NULL DEFAULT '{}',
    import_key text UNIQUE,  -- set on imported history alone; importing again updates by it
    opened_at timestamptz NOT NULL,
    responded_at timestamptz,  -- when a person first acted on it
    closed_at timestamptz
);
CREATE INDEX ON tickets (case_id);
CREATE INDEX ON tickets (failed_repair_of) WHERE failed_repair_of IS NOT NULL;
CREATE UNIQUE INDEX one_open_ticket_a_case ON tickets (case_id) WHERE status = 'open';
CREATE INDEX ON tickets (assignee) WHERE status = 'open';

CREATE TABLE ticket_events (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    ticket_id bigint NOT NULL REFERENCES tickets ON DELETE CASCADE,
    actor text,  -- null: the bot
    action text NOT NULL,
    detail text,
    at timestamptz NOT NULL
);
CREATE INDEX ON ticket_events (ticket_id);

CREATE TABLE entries (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),  -- also its document id in Hindsight
    seq bigint GENERATED ALWAYS AS IDENTITY,  -- orders entries of one instant
    case_id bigint NOT NULL REFERENCES cases ON DELETE CASCADE,
    ticket_id bigint REFERENCES tickets ON DELETE SET NULL,
    kind text NOT NULL CHECK (kind IN ('reported', 'tried', 'outcome', 'note')),
    text text NOT NULL,
    at timestamptz NOT NULL,
    dated boolean NOT NULL DEFAULT true,  -- false: imported with no date, so `at` is the import's
    author text,  -- the member of staff who wrote it; null for the customer and the bot
    is_report boolean NOT NULL DEFAULT false,  -- a separate contact, counted towards a review
    states_fault boolean NOT NULL DEFAULT true,  -- false for a lead-up, a detail or "it's broken"
    frustration smallint CHECK (frustration BETWEEN 0 AND 3),
    files jsonb NOT NULL DEFAULT '[]',
    -- Its source and audience. With no channel it is for the customer's own DM alone.
    channel text,
    thread_ts text,
    ts text,
    said_in_public boolean NOT NULL DEFAULT false,
    wrong boolean NOT NULL DEFAULT false,
    refusals int NOT NULL DEFAULT 0,  -- times that a working Hindsight would not take it
    retain_after timestamptz NOT NULL DEFAULT '-infinity',
    retained boolean NOT NULL DEFAULT false  -- Hindsight holds it as it stands
);
CREATE INDEX ON entries (case_id);
CREATE INDEX ON entries (ticket_id);
CREATE INDEX ON entries (channel, thread_ts);
CREATE INDEX ON entries (case_id) WHERE NOT retained AND kind <> 'note';

-- Entries that are gone from here and still have to go from Hindsight.
CREATE TABLE stale_documents (
    entry_id uuid PRIMARY KEY,
    customer_id uuid NOT NULL REFERENCES customers ON DELETE CASCADE
);
CREATE INDEX ON stale_documents (customer_id);

-- Each time an article's fix was given, and what came of it.
CREATE TABLE fixes (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    case_id bigint NOT NULL REFERENCES cases ON DELETE CASCADE,
    article_id text NOT NULL,
    result text CHECK (result IN ('worked', 'failed')),
    offered_at timestamptz NOT NULL
);
CREATE INDEX ON fixes (case_id);
CREATE INDEX ON fixes (article_id, id);

-- What stops redelivery, backfill and imports from bringing an erased person back.
CREATE TABLE erased_people (
    fingerprint bytea PRIMARY KEY,  -- a keyed hash of their user id or email address
    erased_at timestamptz NOT NULL
);
CREATE FUNCTION fingerprint_of(identifier text) RETURNS bytea LANGUAGE sql STABLE
RETURN (SELECT sha256(convert_to(erasure_key || ':' || identifier, 'UTF8')) FROM installation);

-- Staff with no row here take every category, and are neither senior nor away.
CREATE TABLE roster (
    user_id text PRIMARY KEY,
    categories text[] NOT NULL DEFAULT '{}',  -- empty: all of them
    senior boolean NOT NULL DEFAULT false,
    away boolean NOT NULL DEFAULT false
);
