-- An app posted it in somebody's name, who may turn out to be the app's own user.
ALTER TABLE inbox ADD COLUMN relayed boolean NOT NULL DEFAULT false;
