-- Companies, the devices that their people share, and tickets that a colleague has joined.

CREATE TABLE companies (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    organisation text UNIQUE,  -- null: a shared channel's guests; 'ours': the desk's own workspace
    name text,
    account_owner text,
    response_hours jsonb NOT NULL DEFAULT '{}',  -- by priority; the desk's own fill the gaps
    set_by text  -- the supervisor who last changed any of those three
);

ALTER TABLE customers ADD company_id bigint REFERENCES companies ON DELETE SET NULL;
CREATE INDEX ON customers (company_id);

-- A reference and no key, since the ticket is another person's, and may be erased with them.
ALTER TABLE cases ADD joined_ticket text,
    DROP CONSTRAINT cases_status_check, ADD CONSTRAINT cases_status_check
        CHECK (status IN ('asking', 'advised', 'joined', 'following', 'ticketed', 'closed'));
CREATE INDEX ON cases (joined_ticket) WHERE joined_ticket IS NOT NULL;

-- The owner to name on each line of a list of tickets, by the ticket's reference.
ALTER TABLE replies ADD owners json;

-- A mark tells one device from its like, whoever speaks of it: '#PRN0042', 'reception printer'.
-- It is kept with the words that gave it, and so goes when they do.
ALTER TABLE entries ADD marks text[] NOT NULL DEFAULT '{}';
CREATE INDEX ON entries USING gin (marks) WHERE marks <> '{}';

CREATE FUNCTION number_mark(serial text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN '#' || regexp_replace(upper(serial), '[^A-Z0-9]', '', 'g');
CREATE INDEX ON devices (number_mark(serial));

UPDATE entries SET marks = ARRAY[number_mark(serial)]
FROM cases JOIN devices ON devices.id = device_id
WHERE cases.id = case_id AND entries.kind = 'reported' AND strpos(upper(text), upper(serial)) > 0;

-- Those in a case's own words, or else the number that its customer once gave for its device.
CREATE FUNCTION marks_of(of_case bigint) RETURNS text[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce(
        (SELECT array_agg(DISTINCT mark) FROM entries, unnest(marks) mark
         WHERE case_id = of_case AND NOT wrong),
        (SELECT ARRAY[number_mark(serial)] FROM cases JOIN devices ON devices.id = device_id
         WHERE cases.id = of_case AND serial IS NOT NULL),
        '{}');
END
$$;

-- The cases with any of these marks, among a company's people or told in one of these channels.
CREATE FUNCTION cases_marked(wanted text[], company bigint, places text[]) RETURNS SETOF bigint
LANGUAGE sql STABLE ROWS 10 AS $$
    SELECT cases.id FROM cases JOIN customers ON customers.id = customer_id
    WHERE cases.id = ANY(ARRAY(
            SELECT case_id FROM entries WHERE marks && wanted AND marks <> '{}'
            UNION SELECT cases.id FROM devices JOIN cases ON device_id = devices.id
            WHERE number_mark(serial) = ANY(wanted)))
        AND marks_of(cases.id) && wanted
        AND (company_id = company
            OR EXISTS (SELECT FROM entries WHERE case_id = cases.id AND channel = ANY(places)))
$$;

-- A device's record. One report with both its name and its number ties the two together.
CREATE FUNCTION device_record(wanted text[], company bigint, places text[]) RETURNS SETOF bigint
LANGUAGE sql STABLE ROWS 10 AS $$
    SELECT cases_marked(
        ARRAY(SELECT DISTINCT unnest(marks_of(found))
              FROM cases_marked(wanted, company, places) found),
        company, places)
$$;

-- Other people's cases on a case's device, and those that share a ticket with it.
CREATE FUNCTION colleagues_cases(of_case bigint) RETURNS SETOF bigint
LANGUAGE plpgsql STABLE ROWS 10 AS $$
DECLARE
    own cases := (SELECT cases FROM cases WHERE id = of_case);
    wanted text[] := marks_of(of_case);
BEGIN
    RETURN QUERY SELECT id FROM cases
        WHERE joined_ticket = ANY(ARRAY(SELECT reference FROM tickets WHERE case_id = of_case))
        UNION SELECT case_id FROM tickets WHERE reference = own.joined_ticket AND case_id <> of_case;
    IF wanted <> '{}' THEN
        RETURN QUERY SELECT id FROM cases
        WHERE customer_id <> own.customer_id AND id = ANY(ARRAY(SELECT device_record(
            wanted, (SELECT company_id FROM customers WHERE id = own.customer_id),
            ARRAY(SELECT channel FROM entries WHERE case_id = of_case))));
    END IF;
END
$$;
