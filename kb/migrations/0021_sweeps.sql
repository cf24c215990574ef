-- When its history was last asked for, so that quiet DMs take turns.
ALTER TABLE channels ADD COLUMN swept_at timestamptz;
