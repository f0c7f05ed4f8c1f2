"""Pictures and replays of CREATOR. Drawing one needs the extra `pictures`."""

from creator_core._pictures.moments import Moment, moment_of, moments_of
from creator_core._pictures.rendering import draw, gif, png

__all__ = ["Moment", "draw", "gif", "moment_of", "moments_of", "png"]
