"""The rules of CREATOR, and the hooks that everything else plugs into.

These names are public, as are those of the submodules that do not start with an underscore.
"""

from creator_core._board.drawing import draw_board
from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import BOARD_SIZE, SQUARES, Square, mask_of, squares_of
from creator_core._board.team import Team
from creator_core._coaching.adviser import Adviser
from creator_core._coaching.finisher import Decided
from creator_core._coaching.report import Report
from creator_core._coaching.study import Study
from creator_core._errors import (
    AgentError,
    CreatorError,
    DamagedError,
    FormationError,
    FormationWarning,
    IllegalMoveError,
    JobFailure,
    MemoryWarning,
    MissingPluginError,
    NameTakenError,
    NoMatchError,
    NoSeatError,
    NotationError,
    OutOfTurnError,
    PositionError,
    RecordError,
    StaleError,
    UnknownIdError,
)
from creator_core._exercises.attempt import Attempt, Verdict
from creator_core._exercises.exercise import Exercise, Task
from creator_core._formation_files.imports import FormationImport
from creator_core._formation_files.loading import load_formations
from creator_core._formation_files.writing import export_formation, export_pack
from creator_core._host.clock import TimeControl
from creator_core._host.declarations import HOST_ACTIONS
from creator_core._host.game import Contest, Game, HostedMatch, Seat
from creator_core._host.host import Host
from creator_core._host.shown import company_json
from creator_core._host.store import MatchStore
from creator_core._host.terms import Terms
from creator_core._language.language import ENGLISH, Language
from creator_core._language.spec import LanguageSpec
from creator_core._language.stored import message_json, read_message
from creator_core._match.dice import Dice, ScriptedDice, SeededDice
from creator_core._match.history import History
from creator_core._match.match import Match
from creator_core._match.played_turn import PlayedTurn
from creator_core._match.player import HUMAN, Player
from creator_core._match.record import Record
from creator_core._message import Message, as_sentence, joined, listed, tr, trc, trn
from creator_core._player.choices import Choices, rules_menu
from creator_core._player.listing import Listing
from creator_core._player.local_store import LocalStore
from creator_core._player.memories import Memories
from creator_core._player.own_formations import OwnFormations
from creator_core._player.player_store import PlayerStore
from creator_core._player.search import search_formations
from creator_core._plugins.discovery import discover
from creator_core._plugins.hookspecs import hookimpl
from creator_core._plugins.opponents import Opponent
from creator_core._plugins.options import Option, Preset
from creator_core._plugins.registry import RECOMMENDED, CommandSpec, FrontendSpec, Registry, Rules
from creator_core._plugins.specs import AgentSpec, AnalystSpec, GameSpec, StoreSpec
from creator_core._plugins.web_pages import PageEntry, PageStore, WebPageSpec
from creator_core._rules.data import RuleData, Shield
from creator_core._rules.moveset import MoveSet
from creator_core._rules.outlook import Outlook
from creator_core._rules.values import ROLLS, Mark, Outcome
from creator_core._rules.variant import Variant
from creator_core._runner.failures import failure_reason
from creator_core._runner.jobs import (
    MAX_MEMORY_BYTES,
    ask_agent,
    checked_memory,
    checked_move,
    tell_agent,
)
from creator_core._runner.runner import AgentRunner
from creator_core._sounds import SOUNDS, sound
from creator_core._storage import write_atomically
from creator_core._table.agent import Agent, Ending, Memory, Turn
from creator_core._table.analysis import (
    GRADES,
    Analysis,
    Analyst,
    Candidate,
    Chances,
    Hint,
    Question,
    Review,
    TurnReview,
)
from creator_core._table.prospects import Prospects
from creator_core._table.reasons import advice_for, drawback_of, punishments
from creator_core._table.table import Table
from creator_core._table.view import View
from creator_core._text import decode_text
from creator_core._version import __version__

__all__ = [
    "BOARD_SIZE",
    "ENGLISH",
    "GRADES",
    "HOST_ACTIONS",
    "HUMAN",
    "MAX_MEMORY_BYTES",
    "RECOMMENDED",
    "ROLLS",
    "SOUNDS",
    "SQUARES",
    "Adviser",
    "Agent",
    "AgentError",
    "AgentRunner",
    "AgentSpec",
    "Analysis",
    "Analyst",
    "AnalystSpec",
    "Attempt",
    "Candidate",
    "Chances",
    "Choices",
    "CommandSpec",
    "Contest",
    "CreatorError",
    "DamagedError",
    "Decided",
    "Dice",
    "Ending",
    "Exercise",
    "Formation",
    "FormationError",
    "FormationImport",
    "FormationWarning",
    "FrontendSpec",
    "Game",
    "GameSpec",
    "Hint",
    "History",
    "Host",
    "HostedMatch",
    "IllegalMoveError",
    "JobFailure",
    "Language",
    "LanguageSpec",
    "Listing",
    "LocalStore",
    "Mark",
    "Match",
    "MatchStore",
    "Memories",
    "Memory",
    "MemoryWarning",
    "Message",
    "MissingPluginError",
    "Move",
    "MoveSet",
    "NameTakenError",
    "NoMatchError",
    "NoSeatError",
    "NotationError",
    "Opponent",
    "Option",
    "OutOfTurnError",
    "Outcome",
    "Outlook",
    "OwnFormations",
    "PageEntry",
    "PageStore",
    "PlayedTurn",
    "Player",
    "PlayerStore",
    "Position",
    "PositionError",
    "Preset",
    "Prospects",
    "Question",
    "Record",
    "RecordError",
    "Registry",
    "Report",
    "Review",
    "RuleData",
    "Rules",
    "ScriptedDice",
    "Seat",
    "SeededDice",
    "Shield",
    "Square",
    "StaleError",
    "StoreSpec",
    "Study",
    "Table",
    "Task",
    "Team",
    "Terms",
    "TimeControl",
    "Turn",
    "TurnReview",
    "UnknownIdError",
    "Variant",
    "Verdict",
    "View",
    "WebPageSpec",
    "__version__",
    "advice_for",
    "as_sentence",
    "ask_agent",
    "checked_memory",
    "checked_move",
    "company_json",
    "decode_text",
    "discover",
    "draw_board",
    "drawback_of",
    "export_formation",
    "export_pack",
    "failure_reason",
    "hookimpl",
    "joined",
    "listed",
    "load_formations",
    "mask_of",
    "message_json",
    "punishments",
    "read_message",
    "rules_menu",
    "search_formations",
    "sound",
    "squares_of",
    "tell_agent",
    "tr",
    "trc",
    "trn",
    "write_atomically",
]
