-- A known outage is an outbreak that staff have named. Its latest update is what reporters are told.
ALTER TABLE outbreaks ADD outage text;  -- what is down, in a customer's words

ALTER TABLE cases ADD outage_id bigint REFERENCES outbreaks ON DELETE SET NULL,
    DROP CONSTRAINT cases_status_check, ADD CONSTRAINT cases_status_check
        CHECK (status IN ('asking', 'advised', 'joined', 'ticketed', 'closed'));
CREATE INDEX ON cases (outage_id) WHERE outage_id IS NOT NULL;

-- A third kind of errand: the outage is over. Its words are null if its thread hears by another.
ALTER TABLE outbreak_errands ADD ends_outage boolean NOT NULL DEFAULT false,
    ALTER words DROP NOT NULL,
    DROP CONSTRAINT outbreak_errands_check, ADD CONSTRAINT outbreak_errands_check
        CHECK (num_nonnulls(update_number, ticket_id, nullif(ends_outage, false)) = 1);
