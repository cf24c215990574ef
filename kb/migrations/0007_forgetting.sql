-- Correcting and erasing what is remembered.

-- A change that a customer asked for, and that a supervisor must approve.
CREATE TABLE change_requests (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    customer_id uuid NOT NULL REFERENCES customers ON DELETE CASCADE,
    case_id bigint REFERENCES cases ON DELETE CASCADE,  -- null for an erasure, as is the entry
    entry_id uuid REFERENCES entries ON DELETE SET NULL,
    change text NOT NULL CHECK (change IN ('correct', 'wrong', 'forget', 'erase')),
    text text,  -- a correction's wording, until it is decided
    status text NOT NULL DEFAULT 'pending'
        CHECK (status IN ('pending', 'approved', 'rejected', 'cancelled')),
    decided_by text,
    decided_at timestamptz,
    asked_at timestamptz NOT NULL
);
CREATE INDEX ON change_requests (customer_id);
CREATE INDEX ON change_requests (case_id);
CREATE INDEX ON change_requests (entry_id);
CREATE UNIQUE INDEX one_pending_change_an_entry ON change_requests (entry_id)
    WHERE status = 'pending';
CREATE UNIQUE INDEX one_pending_erasure_a_customer ON change_requests (customer_id)
    WHERE status = 'pending' AND change = 'erase';

-- Banks whose customer is gone from here, and that still have to go from Hindsight.
CREATE TABLE stale_banks (bank uuid PRIMARY KEY);

CREATE FUNCTION note_stale_bank() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO stale_banks VALUES (OLD.id) ON CONFLICT DO NOTHING;
    RETURN NULL;
END
$$;
CREATE TRIGGER customer_gone AFTER DELETE ON customers FOR EACH ROW
    EXECUTE FUNCTION note_stale_bank();

-- An erased post keeps its channel and ts only until the message there has been blanked.
CREATE FUNCTION drop_blanked_post() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM outbox WHERE id = NEW.id;
    RETURN NULL;
END
$$;
CREATE TRIGGER post_blanked AFTER UPDATE OF state ON outbox FOR EACH ROW
    WHEN (NEW.kind = 'erased' AND NEW.state = 'dropped')
    EXECUTE FUNCTION drop_blanked_post();
