CREATE TABLE creator_schema (
	version INTEGER NOT NULL
);

CREATE TABLE creator_matches (
	id TEXT NOT NULL,
	revision INTEGER NOT NULL,
	plies INTEGER NOT NULL,
	finished BOOLEAN NOT NULL,
	updated DOUBLE NOT NULL,
	visitor TEXT NOT NULL,
	blue_owner TEXT,
	red_owner TEXT,
	state TEXT NOT NULL,
	PRIMARY KEY (id)
);

CREATE INDEX ix_creator_matches_blue_owner ON creator_matches (blue_owner);

CREATE INDEX ix_creator_matches_visitor ON creator_matches (visitor);

CREATE INDEX ix_creator_matches_red_owner ON creator_matches (red_owner);

CREATE INDEX ix_creator_matches_updated ON creator_matches (updated);

CREATE TABLE creator_memories (
	visitor TEXT NOT NULL,
	agent_id TEXT NOT NULL,
	revision INTEGER NOT NULL,
	updated DOUBLE NOT NULL,
	memory TEXT NOT NULL,
	PRIMARY KEY (visitor, agent_id)
);

CREATE INDEX ix_creator_memories_updated ON creator_memories (updated);

CREATE TABLE creator_page_entries (
	id TEXT NOT NULL,
	page TEXT NOT NULL,
	revision INTEGER NOT NULL,
	updated DOUBLE NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (id)
);

CREATE INDEX ix_creator_page_entries_updated ON creator_page_entries (updated);

CREATE INDEX ix_creator_page_entries_page ON creator_page_entries (page);

CREATE TABLE creator_turns (
	match_id TEXT NOT NULL,
	ply INTEGER NOT NULL,
	revision INTEGER NOT NULL,
	turn TEXT NOT NULL,
	PRIMARY KEY (match_id, ply),
	FOREIGN KEY(match_id) REFERENCES creator_matches (id) ON DELETE CASCADE
)
 WITHOUT ROWID;
