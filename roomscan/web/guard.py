"""Let in only our own page: the right Host, no foreign Origin, and on the home network the token."""

from __future__ import annotations

import re
import secrets
from collections.abc import Iterable

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roomscan.errors import UsageError
from roomscan.web.responses import refusal

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the page's URL holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """An ASGI application in front of another."""

    def __init__(self, app: ASGIApp, addresses: Iterable[str], token: str | None) -> None:
        self.app, self.token = app, token
        self.hosts = {"localhost", "[::1]", *addresses}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        visit = HTTPConnection(scope)
        error = self._objection(visit)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if self.token and not error and "token" in visit.query_params:
                    headers["Set-Cookie"] = f"{_cookie(visit)}={self.token}; Path=/; HttpOnly; SameSite=Lax"
            await send(message)

        await (refusal(error) if error else self.app)(scope, receive, send_guarded)

    def _objection(self, visit: HTTPConnection) -> UsageError | None:
        host = visit.headers.get("host", "").lower()
        if re.sub(r":\d+$", "", host) not in self.hosts:
            return UsageError("foreign", "this server answers only at the address that it printed")
        if visit.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return UsageError("foreign", "this server takes no requests from other sites")
        if self.token and not _shows(visit, self.token):
            return UsageError("token", "open the whole address that roomscan serve printed, or scan its code")
        return None


def _shows(visit: HTTPConnection, token: str) -> bool:
    offers = (
        visit.query_params.get("token", ""),
        visit.cookies.get(_cookie(visit), ""),
        visit.headers.get("authorization", "").removeprefix("Bearer "),
    )
    return any(secrets.compare_digest(offer.encode(), token.encode()) for offer in offers)


def _cookie(visit: HTTPConnection) -> str:
    """Browsers share cookies between ports, so each server names its own."""
    return f"roomscan-{visit.scope['server'][1]}"
