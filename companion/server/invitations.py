"""The links and QR codes that put a table on people's phones, for the board's menu."""

import io
import zlib
from typing import TypedDict

import segno

from companion.locale import N_
from companion.server import access, room
from companion.server.keys import keyring
from companion.service.dealt import automatic, seats
from companion.service.dealt.seat_links import seat_id
from companion.service.request import Request, Viewer
from companion.service.routing import File
from companion.store.tables import open_store


class Invitation(TypedDict):
    address: str
    qr: str
    """Where its QR code is, as SVG."""


class SeatInvitation(Invitation):
    seat: int
    name: str


class Invitations(TypedDict):
    reachable: bool
    closed: bool
    """The laptop is asking, and has yet to let other devices connect."""
    advice: str | None
    watch: Invitation
    seats: list[SeatInvitation]


def _origin(request: Request) -> tuple[str, bool]:
    """And whether a phone can reach it. A browser on another device has found a way already."""
    origins = room.origins() if request.local else [request.origin]
    return (origins[0], True) if origins else (request.origin, False)


def invitations(viewer: Viewer, request: Request) -> Invitations:
    saved, (origin, reachable) = open_store().load(request.table), _origin(request)
    table, routes = saved.table, f"/api/tables/{saved.id}"
    closed = request.local and not room.is_open()
    advice = request.tr(
        N_("Phones can join once you let the devices on this network connect to the app.")
        if closed
        else room.NO_NETWORK
    )
    playing = automatic.peoples_seats(table) if table.deal else []
    paths = {seat: access.seat_path(saved, seat) for seat in playing if seat not in table.leavers}
    return {
        "reachable": reachable,
        "closed": closed,
        "advice": None if reachable else advice,
        "watch": {"address": origin + access.watch_path(saved.id), "qr": f"{routes}/qr"},
        "seats": [
            {
                "seat": seat,
                "name": table.names[seat],
                "address": origin + path,
                # A page reuses a picture that it has shown, unless the picture's address changes.
                "qr": f"{routes}/seats/{seat}/qr?v={zlib.crc32(path.encode())}",
            }
            for seat, path in paths.items()
        ],
    }


def replace_link(viewer: Viewer, request: Request) -> Invitations:
    """End the link of the seat in `data`, and list the invitations with its new one."""
    saved, seat = seats.seated(viewer, request, request.data)
    keyring().replace_link(seat_id(saved.id, seat))
    return invitations(viewer, request)


def qr_svg(viewer: Viewer, request: Request) -> File:
    """Of the link of the seat in `data` or, with none, of the watch link."""
    if request.data is None:
        path = access.watch_path(open_store().load(request.table).id)
    else:
        saved, seat = seats.seated(viewer, request, request.data)
        path = access.seat_path(saved, seat)
    picture = io.BytesIO()
    code = segno.make(_origin(request)[0] + path, error="m")
    code.save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return File(picture.getvalue(), "image/svg+xml")
