-- An erasure is of the cases that its customer had when they asked.
ALTER TABLE change_requests ADD last_case bigint NOT NULL DEFAULT 0;
UPDATE change_requests SET last_case = coalesce((
    SELECT max(id) FROM cases
    WHERE customer_id = change_requests.customer_id AND opened_at <= asked_at), 0)
WHERE change = 'erase';

-- Why a draft that nobody decided was not sent.
ALTER TABLE replies ADD dropped_as text;

-- A supervisor rewrote it, so what came of it says nothing of its article.
ALTER TABLE fixes ADD reworded boolean NOT NULL DEFAULT false;

-- Its words are grounds for a review.
ALTER TABLE entries ADD held boolean NOT NULL DEFAULT false;
UPDATE entries SET held = true
WHERE (channel, ts) IN (SELECT channel, ts FROM inbox WHERE action = 'review');

-- For a job that staff logged: who did, and the category and priority that they chose.
ALTER TABLE inbox ADD job jsonb;
