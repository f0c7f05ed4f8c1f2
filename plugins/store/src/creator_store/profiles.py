"""Players' choices and progress."""

import json
import logging
import secrets

import attrs
import sqlalchemy as sa

from creator_core.store import Profile, StoredProfile
from creator_store.database import Database
from creator_store.room import Room
from creator_store.schema import profiles

_THE_PROFILE = profiles.c.player == sa.bindparam("of")
_GET = profiles.select().where(_THE_PROFILE)
_SWAP = profiles.update().where(_THE_PROFILE, profiles.c.revision == sa.bindparam("expected"))

_log = logging.getLogger(__name__)


@attrs.frozen
class Profiles:
    """A `ProfileStore`."""

    database: Database
    room: Room

    def get(self, player: str) -> StoredProfile:
        """The latest revision. A damaged one is set aside, and the player starts afresh."""
        if (row := self.database.first(_GET, of=player)) is None:
            return StoredProfile(player)
        try:
            data = Profile.from_json(json.loads(row.profile)).to_json()
        except (ValueError, TypeError, RecursionError):
            aside = f"{player}.damaged-{secrets.token_hex(4)}"
            with self.database.writing() as connection:
                connection.execute(_SWAP, {"of": player, "expected": row.revision, "player": aside})
            _log.error("The profile of %s is damaged, and is now %s.", player, aside)
            return StoredProfile(player)
        return StoredProfile(player, row.revision, data)

    def swap(self, profile: StoredProfile) -> bool:
        """Keep the next revision, and say whether it was."""
        row = {
            "revision": profile.revision,
            "updated": self.room.now(),
            "profile": json.dumps(profile.data),
        }
        with self.database.writing(alone=profile.revision == 1) as connection:
            if profile.revision > 1:
                changes = {**row, "of": profile.player, "expected": profile.revision - 1}
                return bool(connection.execute(_SWAP, changes).rowcount)
            if connection.execute(_GET, {"of": profile.player}).first():
                return False
            self.room.require_for_profile(connection, profile.player)
            key = {"player": profile.player, "source": self.room.source(profile.player)}
            connection.execute(profiles.insert(), {**key, **row})
            return True
