-- ISO 639-1 codes: the language that a case's customer writes, and the one that a reply was for.
ALTER TABLE cases ADD language text NOT NULL DEFAULT 'en';
ALTER TABLE replies ADD language text NOT NULL DEFAULT 'en';

-- A model's English, for staff.
ALTER TABLE entries ADD translation text;
