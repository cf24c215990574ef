-- The categories of problem, and this shop's own examples of them.

CREATE TABLE categories (
    name text PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY
);
INSERT INTO categories (name) VALUES
    ('screen'), ('power'), ('boot'), ('performance'), ('software'), ('storage'), ('ports'),
    ('input'), ('audio_camera'), ('overheating'), ('printing'), ('other_hardware'), ('network'),
    ('access'), ('billing'), ('delivery'), ('returns'), ('request'), ('unknown');

CREATE TABLE category_examples (
    case_id bigint PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
    text text NOT NULL,
    product text,
    category text NOT NULL REFERENCES categories,
    corrected boolean NOT NULL,  -- by staff; otherwise it comes from an imported ticket
    embedding bytea,  -- float32s, never searched here; null until an engine has computed it
    revision bigint GENERATED ALWAYS AS IDENTITY
);

-- An example is a copy of a report, so it goes when the report is forgotten or put right.
CREATE FUNCTION drop_category_example() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM category_examples WHERE case_id = OLD.case_id;
    RETURN NULL;
END
$$;
CREATE TRIGGER report_forgotten AFTER DELETE ON entries FOR EACH ROW
    WHEN (OLD.kind = 'reported')
    EXECUTE FUNCTION drop_category_example();
CREATE TRIGGER report_changed AFTER UPDATE OF text, wrong ON entries FOR EACH ROW
    WHEN (OLD.kind = 'reported' AND (NEW.text <> OLD.text OR NEW.wrong))
    EXECUTE FUNCTION drop_category_example();
