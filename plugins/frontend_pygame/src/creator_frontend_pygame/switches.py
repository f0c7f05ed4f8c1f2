"""The settings that are on or off, which the player's store keeps."""

import creator_core as cc

_DEFAULTS = {"muted": False, "auto_roll": True, "both_targets": False, "chances_bar": False}


class Switches:
    """Read once, since they are asked for in every frame."""

    def __init__(self, store: cc.PlayerStore) -> None:
        self._store = store
        self._on = {name: store.switch(name, default) for name, default in _DEFAULTS.items()}

    def __getitem__(self, name: str) -> bool:
        return self._on[name]

    def toggle(self, name: str) -> None:
        """Turn a setting over, and keep it."""
        self._on[name] = not self._on[name]
        self._store.set_switch(name, self._on[name])
