-- What App Home needs: where each member of staff is in it, and its lists in their order.

-- Kept here, since a dialog's submission does not say what Home was showing.
CREATE TABLE home_places (
    user_id text PRIMARY KEY,
    section text NOT NULL,
    page int NOT NULL,
    ticket_id bigint REFERENCES tickets ON DELETE SET NULL,  -- the one last opened
    customer_id uuid REFERENCES customers ON DELETE SET NULL  -- the one last looked up
);

CREATE INDEX tickets_in_queue_order ON tickets (
    (assignee IS NOT NULL), array_position('{urgent,high,normal,low}'::text[], priority), id
) WHERE status = 'open';
CREATE INDEX ON tickets (closed_at, id) WHERE status = 'closed' AND import_key IS NULL;
CREATE INDEX ON replies (id) WHERE status = 'draft';
