"""What the proxies in front say of a request: who sent it, to which host, and under which path."""

import os

from starlette.types import Scope

from creator_store.limits import whole_setting


class Proxies:
    """uvicorn trusts proxies by their addresses, which a hosting service does not tell."""

    def __init__(self) -> None:
        self._count = whole_setting("CREATOR_TRUSTED_PROXIES", 0, least=0)
        self._address_header = os.environ.get("CREATOR_ADDRESS_HEADER", "").strip().lower()
        self._sub_path = os.environ.get("SCRIPT_NAME", "")

    def apply(self, scope: Scope, headers: dict[str, str]) -> None:
        """Change a request into the one that the visitor made."""
        root, address = scope.get("root_path") or self._sub_path, ""
        if self._count:
            # Each proxy adds to the list of addresses, but replaces the rest.
            address = _from_the_right(headers, "x-forwarded-for", self._count)
            root = _from_the_right(headers, "x-forwarded-prefix") or root
            if host := _from_the_right(headers, "x-forwarded-host"):
                headers["host"] = host
            if scheme := _from_the_right(headers, "x-forwarded-proto"):
                scope["scheme"] = scheme
        if address := headers.get(self._address_header) or address:
            scope["client"] = address, 0
        if root := root.strip("/"):
            scope["root_path"] = root = f"/{root}"
            # Whether or not the proxy has stripped it.
            if not f"{scope['path']}/".startswith(f"{root}/"):
                scope["path"] = root + scope["path"]


def _from_the_right(headers: dict[str, str], name: str, place: int = 1) -> str:
    values = headers.get(name, "").split(",")
    return values[-place].strip() if len(values) >= place else ""
