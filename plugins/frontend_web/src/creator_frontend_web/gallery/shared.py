"""The club's gallery: a player offers a drawing, the owner approves it, and everyone has it."""

import contextlib
from typing import NotRequired, TypedDict

import attrs

import creator_core as cc
from creator_core import tr
from creator_core.frontend import FormationJson, for_strangers, formation_json
from creator_frontend_web.gallery.files import download
from creator_frontend_web.gallery.routes import Drawing
from creator_frontend_web.serving.errors import InvalidError
from creator_frontend_web.serving.routes import Download, Routes
from creator_frontend_web.serving.site import Site
from creator_frontend_web.serving.visit import Visit
from creator_store import gallery, lobby

routes = Routes()


class Offering(TypedDict):
    """The `id` of one of your own. With `was`, it is `stale` if that has changed."""

    id: str
    was: NotRequired[Drawing]


class Approving(TypedDict):
    """The `id` of an offer."""

    id: str


class Removing(Approving):
    """It is `stale` if it is no longer as `approved` as you saw it."""

    approved: bool


class OfferedDrawing(FormationJson):
    """A copy of its maker's formation `original`. If approved, it `replaces` an earlier one."""

    maker: str
    original: str
    approved: bool
    replaces: str | None


class OfferedDrawings(TypedDict):
    """The oldest first. Those of the `owner` need no approval; anyone else needs a name."""

    drawings: list[OfferedDrawing]
    owner: bool
    can_offer: bool


@routes.get("/offers")
def own_offers(visit: Visit) -> OfferedDrawings:
    """The drawings that you have offered to the club's gallery."""
    player = visit.client().player
    return _listed(visit, gallery.offers(visit.site.store.database, player) if player else [])


@routes.post("/offers")
def offer(visit: Visit, body: Offering) -> OfferedDrawings:
    """Offers a copy of a drawing as it is now; it can be repeated. Five of yours may wait."""
    player, store = visit.player(), visit.site.store
    if (drawing := player.formations.all().get(body["id"])) is None:
        raise cc.UnknownIdError(
            tr("The formation {formation} is not one of your own.", formation=f"{body['id']!r:.80}")
        )
    if (was := body.get("was")) and cc.Formation(drawing.id, was["name"], was["grid"]) != drawing:
        raise cc.StaleError(
            tr("{formation} was changed elsewhere.", formation=f"{was['name']:.80}")
        )
    gallery.offer(store.database, player.player, drawing, store.room.now())
    return own_offers(visit)


@routes.post("/offers/remove")
def take_back(visit: Visit, body: Removing) -> OfferedDrawings:
    """Takes an offer of yours back, or your drawing out of the club's gallery."""
    if player := visit.client().player:
        _remove(visit.site, body, player)
    return own_offers(visit)


@routes.get("/club/gallery")
def all_offers(visit: Visit) -> OfferedDrawings:
    """The owner's: the club's gallery, and what waits to be in it."""
    visit.owner()
    return _listed(visit, gallery.offers(visit.site.store.database))


@routes.post("/club/gallery/approve")
def approve(visit: Visit, body: Approving) -> OfferedDrawings:
    """The owner's: gives everyone an offered drawing. It is `stale` if the offer has changed."""
    visit.owner()
    gallery.approve(visit.site.store.database, body["id"])
    return all_offers(visit)


@routes.post("/club/gallery/remove")
def remove(visit: Visit, body: Removing) -> OfferedDrawings:
    """The owner's: declines an offer, or takes a drawing down. Its maker keeps their own."""
    visit.owner()
    _remove(visit.site, body, None)
    return all_offers(visit)


@routes.get("/club/gallery/pack")
def pack(visit: Visit) -> Download:
    """The owner's: downloads the club's gallery as a pack. Each category names a maker."""
    visit.owner()
    members = [
        attrs.evolve(each, pack=gallery.HEADING, category=each.maker and f"By {each.maker}")
        for each in gallery.approved(visit.site.store.database)
    ]
    if not members:
        raise InvalidError(tr("The club's gallery is empty. Approve a drawing first."))
    return download(gallery.HEADING, "zip", cc.export_pack(members))


def _listed(visit: Visit, offers: list[gallery.Offer]) -> OfferedDrawings:
    store, player = visit.site.store, visit.client().player or ""
    shared = {each.original: each.formation.name for each in offers if each.approved}
    drawings: list[OfferedDrawing] = [
        {
            **formation_json(formation),
            "maker": formation.maker,
            "original": original[1],
            "approved": approved,
            "replaces": None if approved else shared.get(original),
        }
        for formation, approved, original in offers
    ]
    is_owner = player == store.owner()
    can_offer = is_owner or bool(store.names_of([player]))
    return {"drawings": drawings, "owner": is_owner, "can_offer": can_offer}


def _remove(site: Site, which: Removing, maker: str | None) -> None:
    gallery.remove(site.store.database, which["id"], approved=which["approved"], maker=maker)
    if which["approved"] and maker is None:
        _take_name_from_lobby(site, which["id"])


def _take_name_from_lobby(site: Site, id: str) -> None:
    """The public matches on a drawing that the owner has taken down go on without its name."""

    def rename(match: cc.HostedMatch[cc.Table]) -> None:
        table = match.state
        table.rename(for_strangers(table.formation, site.registry, site.store.formations.of))

    for kind in "open", "live":
        for row in lobby.latest(
            site.store.database, kind, site.limits.max_matches, even_shut_out=True
        ):
            with contextlib.suppress(cc.DamagedError, cc.MissingPluginError, cc.NoMatchError):
                state = site.host.open(row.id).state
                if isinstance(state, cc.Table) and state.formation.id == id:
                    site.host.edit(row.id, rename)
