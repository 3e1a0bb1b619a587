"""Who is let in, and how much they may ask."""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPConnection

import httpx
import psutil
import pytest

from roomscan.errors import RoomscanError
from roomscan.web import uploads
from roomscan.web import workroom as workroom_module
from roomscan.web.workroom import Workroom
from tests.web.support import serving, typed

ENDLESS = partial(time.sleep, 600)


def begin_upload(url, **headers):
    """A request of which only the head has been sent."""
    connection = HTTPConnection(url.removeprefix("http://"), timeout=30)
    connection.putrequest("POST", "/api/solve")
    for name, value in headers.items():
        connection.putheader(name.replace("_", "-"), value)
    connection.endheaders()
    return connection


def run(coroutine):
    """In a thread of its own, because Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/solve", json=typed("ripple"), headers=headers).status_code == 403


def test_the_page_may_load_nothing_from_elsewhere(client):
    response = client.get("/", headers={"Host": "localhost:9", "Origin": "http://localhost:9"})
    assert response.status_code == 200
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_every_route_needs_the_token(workroom, digitised):
    paths = ["/", "/static/icon.svg", "/api/about", "/api/collection"]
    with serving(workroom, digitised, "secret") as url, httpx.Client(base_url=url, trust_env=False) as client:
        assert {client.get(path).status_code for path in paths} == {401}
        assert client.post("/api/solve", json=typed("ripple")).status_code == 401
        assert client.get("/?token=sécret").status_code == 401
        assert client.get("/api/about", headers={"Authorization": "Bearer secret"}).status_code == 200
        assert not client.cookies
        assert "HttpOnly" in client.get("/?token=secret").headers["Set-Cookie"]
        assert {client.get(path, timeout=60).status_code for path in paths} == {200}


def test_a_large_upload_is_refused_before_it_is_sent(url):
    assert begin_upload(url, Content_Length=uploads.MOST_BYTES + 1).getresponse().status == 413


def test_an_upload_of_unknown_length_is_cut_off_at_the_limit(url, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_BYTES", 15)
    connection = begin_upload(url, Transfer_Encoding="chunked")
    connection.send(b"10\r\n" + b"x" * 16 + b"\r\n")
    assert connection.getresponse().status == 413


def test_a_stalled_upload_loses_its_place(url, monkeypatch):
    monkeypatch.setattr(uploads, "STALL_SECONDS", 0.05)
    assert begin_upload(url, Content_Length=10).getresponse().status == 408


def test_slow_uploads_hold_up_nobody(url, client):
    slow = [begin_upload(url, Content_Length=10) for _ in range(20)]
    for upload in slow:
        upload.send(b"x")
    assert client.post("/api/solve", json=typed("ripple")).status_code == 200
    for upload in slow:
        upload.close()


def test_the_oldest_upload_gives_way_when_they_fill_the_memory(url, client, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_ARRIVING_BYTES", 5000)
    old = begin_upload(url, Content_Length=5000)
    old.send(b" " * 4999)
    assert client.get("/api/about").status_code == 200  # by which time those bytes have arrived
    assert client.post("/api/solve", json=typed("ripple")).status_code == 200
    old.send(b" ")
    assert old.getresponse().status == 408


def test_a_full_queue_answers_503_while_the_page_still_loads(workroom):
    narrow = Workroom(workroom.pool, places=1, seconds=60)
    with serving(narrow) as url, httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        with narrow.place():
            refused = client.post("/api/solve", json=typed("ripple"))
            assert (refused.status_code, refused.json()["error"]["code"]) == (503, "busy")
            assert "Retry-After" in refused.headers
            assert client.get("/").status_code == 200
        assert client.post("/api/solve", content=b"").status_code == 422
        assert client.post("/api/solve", json=typed("ripple")).status_code == 200


def test_slow_work_holds_up_nobody_and_ends_when_abandoned(workroom, monkeypatch):
    monkeypatch.setattr(workroom_module, "PATIENCE_SECONDS", 0.05)

    async def scene():
        left = asyncio.Event()

        async def abandoned():
            return left.is_set()

        slow = asyncio.create_task(workroom.run(ENDLESS, abandoned))
        await asyncio.sleep(0)
        assert await workroom.run(partial(pow, 2, 5)) == 32
        assert not slow.done()
        left.set()
        await slow

    with pytest.raises(RoomscanError, match="nobody is waiting"):
        run(scene())


@pytest.mark.parametrize(
    ("work", "seconds", "code"), [(ENDLESS, 0.1, "timeout"), (partial(os._exit, 1), 60, "crashed")]
)
def test_work_that_hangs_or_dies_costs_only_itself(workroom, work, seconds, code):
    with pytest.raises(RoomscanError) as caught:
        run(Workroom(workroom.pool, 1, seconds).run(work))
    assert caught.value.code == code
    assert run(workroom.run(partial(pow, 2, 5))) == 32


def test_the_server_outlives_a_worker_that_dies_while_idle(workroom):
    worker = psutil.Process(run(workroom.run(os.getpid)))
    worker.kill()
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)
    with serving(workroom) as url:
        assert httpx.post(f"{url}/api/solve", json=typed("ripple"), timeout=60, trust_env=False).status_code == 200
