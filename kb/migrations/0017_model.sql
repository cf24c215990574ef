-- A model's wording of the passage, shown in its place for as long as what it quotes may be said.
ALTER TABLE replies ADD tailored text;

-- One row for each turn that called a model. It holds no words, and outlives its case unnamed.
CREATE TABLE model_usage (
    at timestamptz NOT NULL,
    case_id bigint REFERENCES cases ON DELETE SET NULL,
    calls int NOT NULL,
    tokens int NOT NULL
);
CREATE INDEX ON model_usage (at);
CREATE INDEX ON model_usage (case_id);
