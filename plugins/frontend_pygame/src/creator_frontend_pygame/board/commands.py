"""What a player can ask for beside a board. One table gives the keys, the buttons and the help."""

import functools
from collections.abc import Callable, Iterable, Mapping

import attrs
import pygame

import creator_core as cc
from creator_core import tr, trc
from creator_frontend_pygame import texts
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.ui.dialog import Entry
from creator_frontend_pygame.ui.menu import Item, Menu
from creator_frontend_pygame.ui.screen import Button

Action = Callable[[], object]

_TYPED_KEYS = {"?": pygame.K_F1, "+": pygame.K_EQUALS, "-": pygame.K_MINUS}
_WITH_CONTROL = {pygame.K_z: pygame.K_u, pygame.K_y: pygame.K_y}
_KEY_NAMES = {
    pygame.K_ESCAPE: trc("key", "Esc"),
    pygame.K_HOME: trc("key", "Home"),
    pygame.K_END: trc("key", "End"),
    pygame.K_PAGEUP: trc("key", "Page Up"),
    pygame.K_PAGEDOWN: trc("key", "Page Down"),
}


@attrs.frozen
class Command:
    """An action with its key."""

    label: str
    key: int
    help: str
    run: Action
    refusal: str = ""
    """Why it cannot be done now."""
    lit: bool | None = None

    def button(self, refuse: Callable[[str], object], *, primary: bool = False) -> Button:
        """The command as a button, which says why if it is pressed in vain."""
        enabled = not self.refusal
        return Button(
            self.label, self.run, enabled, primary, self.lit, refuse=lambda: refuse(self.refusal)
        )


def key_name(key: int) -> str:
    """As it is written on the keyboard."""
    return _KEY_NAMES.get(key) or pygame.key.name(key).title()


def open_menu(desktop: Desktop, commands: Iterable[Command]) -> None:
    """List those that can be done now, each with its key."""

    def item(command: Command) -> Item:
        title = command.label
        if command.lit is not None:
            title = (
                tr("{setting}: on", setting=title)
                if command.lit
                else tr("{setting}: off", setting=title)
            )
        return Item(title, command.run, aside=key_name(command.key))

    items = [item(each) for each in commands if not each.refusal]
    desktop.open_dialog(Menu(tr("Menu"), items, desktop.close_dialog))


def obey(
    commands: Mapping[str, Command], press: pygame.event.Event, refuse: Callable[[str], object]
) -> None:
    """Run the command that has this key, or say why not."""
    key = _TYPED_KEYS.get(press.unicode, press.key)
    if press.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        key = _WITH_CONTROL.get(key, key)
    command = next((each for each in commands.values() if each.key == key), None)
    if command and command.refusal:
        refuse(command.refusal)
    elif command:
        command.run()


def first_refusal(*reasons: tuple[object, str]) -> str:
    """The first that applies."""
    return next((reason for applies, reason in reasons if applies), "")


def toggle(owner: object, flag: str) -> Action:
    """Turns an attribute over."""
    return lambda: setattr(owner, flag, not getattr(owner, flag))


def stepping(
    backwards: tuple[Action, Action],
    forwards: tuple[Action, Action],
    *,
    may_go_back: bool,
    may_go_forward: bool,
) -> dict[str, Command]:
    """To the start and one turn back; one turn forward and to the end."""
    (start, back), (forward, end) = backwards, forwards
    first = "" if may_go_back else tr("This is the start.")
    last = "" if may_go_forward else tr("This is the latest turn.")
    return {
        "start": Command("|<", pygame.K_HOME, tr("Go to the start"), start, first),
        "back": Command("<", pygame.K_PAGEUP, tr("One turn back; so does the wheel"), back, first),
        "forward": Command(">", pygame.K_PAGEDOWN, tr("One turn forward"), forward, last),
        "end": Command(">|", pygame.K_END, tr("Go to the latest turn"), end, last),
    }


def flip_command(screen: object) -> Command:
    """Turns a screen's board round."""
    return Command(tr("Flip"), pygame.K_f, tr("Flip the board"), toggle(screen, "flipped"))


def rules_command(desktop: Desktop, variant: cc.Variant) -> Command:
    """Shows the rules."""
    return Command(
        tr("Rules"),
        pygame.K_r,
        tr("The rules"),
        lambda: desktop.say(tr("Rules"), texts.rules(variant)),
    )


def switch(desktop: Desktop, name: str, label: str, key: int, help: str) -> Command:
    """Turns a kept setting over."""
    lit = desktop.switches[name] != (name == "muted")
    return Command(label, key, help, lambda: desktop.switches.toggle(name), lit=lit)


def sound_switch(desktop: Desktop) -> Command:
    """Mutes the game, or lets it be heard."""
    return switch(desktop, "muted", tr("Sound"), pygame.K_s, tr("Sound on or off"))


def target_switch(desktop: Desktop) -> Command:
    """Outlines both targets, or only the mover's."""
    help = tr("Show the other side's target too")
    return switch(desktop, "both_targets", tr("Targets"), pygame.K_t, help)


def analyst_commands(desktop: Desktop) -> dict[str, Command]:
    """`analyst`, which opens the menu of them; nothing unless there are several."""
    analyst = desktop.analyst
    if not (analyst.menu and (chosen := analyst.chosen)):
        return {}

    def show() -> None:
        items = [
            Item(each.name, functools.partial(analyst.choose, each), each.description)
            for each in analyst.menu
        ]
        place = analyst.menu.index(chosen)
        desktop.open_dialog(Menu(tr("Analyst"), items, desktop.close_dialog, place))

    help = tr("Choose who gives hints, chances and reviews")
    return {"analyst": Command(tr("Analyst: {name}", name=chosen.name), pygame.K_w, help, show)}


def keys_command(
    desktop: Desktop, commands: Callable[[], Iterable[Command]], *more: Entry
) -> Command:
    """Lists the keys."""

    def show() -> None:
        others = (each for each in commands() if each.key != pygame.K_F1)
        keys = [(key_name(each.key), each.help) for each in others]
        entries = [*texts.BOARD_KEYS, *keys, *texts.COMMON_KEYS, *more]
        desktop.say(tr("Keys"), entries)

    return Command(tr("Keys"), pygame.K_F1, tr("These keys"), show)
