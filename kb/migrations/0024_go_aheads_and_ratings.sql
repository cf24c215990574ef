-- A price put to a ticket's customer, or a request put to a named approver.
CREATE TABLE go_aheads (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    ticket_id bigint NOT NULL REFERENCES tickets ON DELETE CASCADE,
    kind text NOT NULL CHECK (kind IN ('price', 'approval')),
    work text NOT NULL,
    price text,  -- as it was typed, with its currency
    decider text,  -- the one person whose click counts; null once they are erased
    asked_by text NOT NULL,
    asked_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    chase_at timestamptz,  -- null once it has been chased
    status text NOT NULL
        CHECK (status IN ('waiting', 'accepted', 'declined', 'expired', 'withdrawn')),
    ended_at timestamptz
);
CREATE INDEX ON go_aheads (ticket_id);
CREATE INDEX ON go_aheads (decider);
CREATE UNIQUE INDEX one_waiting_go_ahead_a_ticket ON go_aheads (ticket_id) WHERE status = 'waiting';

ALTER TABLE tickets DROP CONSTRAINT tickets_stage_check, ADD CHECK (stage IN (
    'waiting_device', 'waiting_parts', 'waiting_customer', 'waiting_acceptance', 'waiting_approval',
    'ready'));

-- One for each closing message that asks whether it was good.
CREATE TABLE ratings (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    case_id bigint NOT NULL REFERENCES cases ON DELETE CASCADE,
    ticket_id bigint REFERENCES tickets ON DELETE CASCADE,  -- null: of the bot's own answer
    verdict text CHECK (verdict IN ('good', 'bad')),
    rated_at timestamptz
);
CREATE INDEX ON ratings (case_id);
CREATE INDEX ON ratings (ticket_id);
CREATE INDEX ON ratings (rated_at);

ALTER TABLE replies
    ADD go_ahead_id bigint REFERENCES go_aheads ON DELETE SET NULL,
    ADD rating_id bigint REFERENCES ratings ON DELETE SET NULL;
CREATE INDEX ON replies (go_ahead_id) WHERE go_ahead_id IS NOT NULL;
CREATE INDEX ON replies (rating_id) WHERE rating_id IS NOT NULL;
