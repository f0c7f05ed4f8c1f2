"""The tables. Raise `VERSION` with any change, and `upgrade` brings older databases up to it."""

import sqlalchemy as sa

VERSION = 10

metadata = sa.MetaData()


def _partial(name: str, condition: str, *columns: str) -> sa.Index:
    # `postgres` copies the condition. Naming that dialect here would import it, which is slow.
    return sa.Index(name, *columns, sqlite_where=sa.text(condition))


versions = sa.Table("creator_schema", metadata, sa.Column("version", sa.Integer, nullable=False))

matches = sa.Table(
    "creator_matches",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("plies", sa.Integer, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    # The player who started it.
    sa.Column("visitor", sa.Text, nullable=False),
    # JSON: the snapshot, the notes and a copy of the latest turns.
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("game", sa.Text, nullable=False, server_default="creator"),
    # JSON: the player in each seat.
    sa.Column("owners", sa.Text, nullable=False, server_default="{}"),
    sa.Column("due", sa.Double),
    # About how many bytes it takes, with its turns.
    sa.Column("size", sa.Integer, nullable=False, server_default="0"),
    # A short digest of the address that it was started from.
    sa.Column("source", sa.Text, nullable=False, server_default=""),
    # When its next flag falls, in seconds since the epoch less the heartbeat's `downtime`.
    sa.Column("deadline", sa.Double),
    # `open` or `live`, while the lobby lists it.
    sa.Column("lobby", sa.Text),
    # The one player who may take its open seat, while it waits for them.
    sa.Column("invitee", sa.Text),
    sa.Index("ix_creator_matches_visitor_size", "visitor", "size"),
    sa.Index("ix_creator_matches_source_size", "source", "size"),
    _partial("ix_creator_matches_due", "due IS NOT NULL", "due"),
    _partial("ix_creator_matches_deadline", "deadline IS NOT NULL", "deadline"),
    _partial("ix_creator_matches_lobby", "lobby IS NOT NULL", "lobby", "updated"),
    _partial("ix_creator_matches_invitee", "invitee IS NOT NULL", "invitee"),
)

turns = sa.Table(
    "creator_turns",
    metadata,
    sa.Column("match_id", sa.ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("ply", sa.Integer, primary_key=True),
    # The match's revision that wrote it: it tells a turn from one played after an undo.
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("turn", sa.Text, nullable=False),
    # In place of `turn`: many turns from this ply on, compressed.
    sa.Column("packed", sa.LargeBinary),
    sqlite_with_rowid=False,
)

# Whose lists each match is in.
listings = sa.Table(
    "creator_listings",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column(
        "match_id", sa.ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True, index=True
    ),
    sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()),
)

reviews = sa.Table(
    "creator_reviews",
    metadata,
    sa.Column("match_id", sa.ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    sa.Column("review", sa.Text, nullable=False),
)

# It has one row.
site = sa.Table(
    "creator_site",
    metadata,
    # Tells this database's cookies from those of another server on its host.
    sa.Column("id", sa.Text, nullable=False),
    # The player at this computer.
    sa.Column("owner", sa.Text, nullable=False, server_default=""),
    # To all but the owner and the roster.
    sa.Column("closed", sa.Boolean, nullable=False, server_default=sa.false()),
)

# What has been taken in from a data folder's files, and when.
taken_in = sa.Table(
    "creator_taken_in",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("taken", sa.Double, nullable=False),
)

topics = sa.Table(
    "creator_topics",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),
)

# Cookies, and bots' tokens. A cookie with no row is a player whose id is its fingerprint.
devices = sa.Table(
    "creator_devices",
    metadata,
    sa.Column("fingerprint", sa.Text, primary_key=True),
    # Empty once the cookie has ended.
    sa.Column("player", sa.Text, nullable=False, index=True),
    # The nameless players whom its browser may return to, with spaces between.
    sa.Column("own", sa.Text, nullable=False, server_default=""),
    # When it was made, or ended.
    sa.Column("since", sa.Double, nullable=False, server_default="0", index=True),
    # Of the request that made it: digests of its key and its body, and what the key was mixed with.
    sa.Column("request", sa.Text, index=True),
    sa.Column("body", sa.Text),
    sa.Column("salt", sa.Text),
    # Whom its browser stood for before.
    sa.Column("former", sa.Text),
    # Until it is first used: the fingerprint of the cookie that it replaces, or empty.
    sa.Column("previous", sa.Text),
)

# The codes that sign a browser in as the owner, who may have no row among the players.
owner_links = sa.Table(
    "creator_owner_links",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("until", sa.Double, nullable=False),
    # The digest of the request that used it.
    sa.Column("spent_by", sa.Text),
)

# Those who have a name.
players = sa.Table(
    "creator_players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    # The name without its case and spacing.
    sa.Column("key", sa.Text, nullable=False, index=True, unique=True),
    sa.Column("created", sa.Double, nullable=False),
    # The hashes of the two codes that sign a device in.
    sa.Column("recovery", sa.Text, nullable=False, index=True),
    sa.Column("link", sa.Text, index=True),
    sa.Column("link_until", sa.Double),
    # OpenSkill's mu and sigma.
    sa.Column("rating", sa.Double, nullable=False),
    sa.Column("doubt", sa.Double, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("source", sa.Text, nullable=False, index=True),
    sa.Column("on_roster", sa.Boolean, nullable=False, server_default=sa.false()),
    # Only the owner can change it.
    sa.Column("name_locked", sa.Boolean, nullable=False, server_default=sa.false()),
    # Their last visit, to within some minutes.
    sa.Column("seen", sa.Double),
    # Of a bot.
    sa.Column("maker", sa.Text, index=True),
    _partial("ix_creator_players_rating", "games > 0", "rating", "id"),
)

# Names that the owner has taken from a player. Only the owner can give them again.
barred_names = sa.Table(
    "creator_barred_names", metadata, sa.Column("key", sa.Text, primary_key=True)
)

# One for each player of a rated match. They stay when the match has gone.
results = sa.Table(
    "creator_results",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("match_id", sa.Text, nullable=False),
    sa.Column("opponent", sa.Text, nullable=False),
    sa.Column("ended", sa.Double, nullable=False),
    sa.Column("score", sa.Double, nullable=False),
    sa.Column("rating", sa.Integer, nullable=False),
    sa.Column("change", sa.Integer, nullable=False),
    sa.Index("ix_creator_results_match", "match_id", "player", unique=True),
)

# It has one row.
heartbeat = sa.Table(
    "creator_heartbeat",
    metadata,
    sa.Column("beat", sa.Double),
    sa.Column("downtime", sa.Double, nullable=False),
)

# The same for each match whose clock runs only while it is shown.
match_heartbeats = sa.Table(
    "creator_match_heartbeats",
    metadata,
    sa.Column("match_id", sa.ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("beat", sa.Double, nullable=False),
    sa.Column("downtime", sa.Double, nullable=False),
)

attendance = sa.Table(
    "creator_attendance",
    metadata,
    sa.Column("process", sa.Text, primary_key=True),
    sa.Column("until", sa.Double, nullable=False),
    # A line for each player who follows a match through this process.
    sa.Column("present", sa.Text, nullable=False),
)

memories = sa.Table(
    "creator_memories",
    metadata,
    sa.Column("visitor", sa.Text, primary_key=True),
    sa.Column("agent_id", sa.Text, primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    sa.Column("memory", sa.Text, nullable=False),
)

profiles = sa.Table(
    "creator_profiles",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    sa.Column("profile", sa.Text, nullable=False),
    sa.Column("source", sa.Text, nullable=False, index=True),
)

formations = sa.Table(
    "creator_formations",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    # Its text form.
    sa.Column("formation", sa.Text, nullable=False),
    sa.Column("category", sa.Text, nullable=False),
    sa.Column("pack", sa.Text, nullable=False),
    sa.Column("source", sa.Text, nullable=False, index=True),
)

# Copies of drawings, as they were offered. Once `approved`, everyone has them.
gallery = sa.Table(
    "creator_gallery",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("maker", sa.Text, nullable=False, index=True),
    # Its text form.
    sa.Column("formation", sa.Text, nullable=False),
    sa.Column("offered", sa.Double, nullable=False),
    sa.Column("approved", sa.Boolean, nullable=False),
)

tournaments = sa.Table(
    "creator_tournaments",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("organiser", sa.Text, nullable=False, index=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created", sa.Double, nullable=False, index=True),
    # JSON: its system, and what is played in each round.
    sa.Column("plan", sa.Text, nullable=False),
    sa.Column("source", sa.Text, nullable=False, index=True),
)

entrants = sa.Table(
    "creator_entrants",
    metadata,
    sa.Column("tournament", sa.ForeignKey(tournaments.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("player", sa.Text, primary_key=True, index=True),
    # In the order of joining.
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("withdrawn", sa.Boolean, nullable=False),
    # Withdrawn by the organiser, who alone can enter them again.
    sa.Column("excluded", sa.Boolean, nullable=False, server_default=sa.false()),
)

pairings = sa.Table(
    "creator_pairings",
    metadata,
    sa.Column("tournament", sa.ForeignKey(tournaments.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("round", sa.Integer, primary_key=True),
    sa.Column("board", sa.Integer, primary_key=True),
    sa.Column("blue", sa.Text, nullable=False),
    # Null for a bye.
    sa.Column("red", sa.Text),
    sa.Column("match_id", sa.ForeignKey(matches.c.id, ondelete="SET NULL"), index=True),
    # BLUE's score: as its match ended, and as the organiser gave it, which counts first.
    sa.Column("played", sa.Double),
    sa.Column("entered", sa.Double),
)

page_entries = sa.Table(
    "creator_page_entries",
    metadata,
    # The page's id, a slash and the key.
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("page", sa.Text, nullable=False, index=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    sa.Column("value", sa.Text, nullable=False),
    # Whose request made it, as for a match.
    sa.Column("visitor", sa.Text, nullable=False, server_default="", index=True),
    sa.Column("source", sa.Text, nullable=False, server_default="", index=True),
)
