-- When the scheduled work must next look at something. Only ticks write here, so a turn pays
-- nothing for reminders.

CREATE TABLE ticket_alarms (
    ticket_id bigint PRIMARY KEY REFERENCES tickets ON DELETE CASCADE,
    basis text NOT NULL,  -- a digest of all that due_at was worked out from
    due_at timestamptz,  -- null: nothing lies ahead
    absent_on date  -- the day on which its owner's present absence was noticed
);

-- For cases that wait on the customer's answer to a fix or a question.
CREATE TABLE case_alarms (
    case_id bigint PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
    case_updated_at timestamptz NOT NULL,  -- as it stood when due_at was worked out
    due_at timestamptz NOT NULL,
    nudged_at timestamptz
);

-- Doubtful messages whose words are now on show to staff.
CREATE TABLE listings (
    inbox_id bigint PRIMARY KEY,  -- no foreign key: once the message is gone, its post is blanked
    revision int NOT NULL,
    listed_at timestamptz NOT NULL
);
CREATE INDEX ON inbox (at) WHERE doubtful;
