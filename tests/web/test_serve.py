"""Starting and stopping. The home network is mocked: nothing listens beyond loopback."""

import io
import os
import signal
import socket
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import httpx
import psutil
import pytest
import segno

from roomscan.errors import InputError, UsageError
from roomscan.request import Request
from roomscan.terminal.server import announce
from roomscan.web import network, server
from roomscan.web.network import LOOPBACK, home_addresses, listen
from roomscan.web.server import serve
from tests.web.support import ROOT


@pytest.fixture
def interfaces(monkeypatch):
    def pretend(addresses, down=(), hardware=()):
        entries = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in addresses.items()}
        for name, at in dict(hardware).items():
            entries[name].append(SimpleNamespace(family=psutil.AF_LINK, address=at))
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return pretend


def test_the_home_address_is_private_up_and_not_virtual(interfaces):
    addresses = {"lo": LOOPBACK, "docker0": "172.17.0.1", "eth0": "10.0.0.7", "eth1": "192.168.0.2"}
    interfaces(addresses | {"wlan0": "192.168.1.20", "usb0": "169.254.3.3"}, down=["eth1"])
    assert home_addresses() == ["192.168.1.20", "10.0.0.7"]


@pytest.mark.parametrize(
    ("name", "address", "hardware"),
    [
        ("VirtualBox Host-Only Network", "192.168.56.2", "00-11-22-33-44-55"),
        ("Ethernet 2", "192.168.56.2", "0A-00-27-00-00-0C"),
        ("Ethernet 3", "192.168.99.1", "00-11-22-33-44-55"),
    ],
)
def test_the_code_is_not_for_a_virtual_machines_adapter(interfaces, name, address, hardware):
    interfaces({name: address, "Wi-Fi": "10.0.0.7"}, hardware={name: hardware})
    assert home_addresses()[0] == "10.0.0.7"


def test_lan_needs_a_private_network(interfaces):
    interfaces({"lo": LOOPBACK, "eth0": "11.22.33.44"})
    with pytest.raises(UsageError, match="no private network"):
        home_addresses()


def test_lan_prints_a_fresh_token_and_its_qr_code(monkeypatch, capsys):
    guards = []
    monkeypatch.setattr(server, "home_addresses", lambda: [LOOPBACK])
    monkeypatch.setattr(server, "open_workroom", lambda *_: nullcontext())
    monkeypatch.setattr(server.uvicorn.Server, "run", lambda self, _: guards.append(self.config.app))
    for _ in range(2):
        serve(None, port=0, lan=True, jobs=1, request=Request(), announce=announce)
        url, messages = capsys.readouterr()
        assert url.endswith(f"/?token={guards[-1].token}\n")
        segno.make_qr(url.strip()).terminal(code := io.StringIO(), compact=True)
        assert code.getvalue() in messages
    assert guards[0].token != guards[1].token


def test_a_busy_port_is_an_error_only_if_it_was_named(monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        monkeypatch.setattr(network, "DEFAULT_PORT", port)
        with listen([LOOPBACK], None)[0] as ours:
            assert ours.getsockname()[1] != port
        with pytest.raises(UsageError, match=f"port {port}"):
            listen([LOOPBACK], port)


def test_a_folder_must_be_a_collection(tmp_path):
    with pytest.raises(InputError, match="digitise"):
        serve(tmp_path, port=0, lan=False, jobs=1, request=Request(), announce=announce)


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
def test_ctrl_c_ends_the_server_and_its_workers_quietly():
    command = [sys.executable, ROOT / "cli.py", "serve", "--port", "0", "--jobs", "2"]
    process = psutil.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    )
    try:
        url = httpx.URL(process.stdout.readline().strip())
        assert url.host == LOOPBACK
        with socket.create_connection((url.host, url.port)) as upload:
            upload.sendall(b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
            assert httpx.get(url, timeout=60, trust_env=False).status_code == 200
            assert len(process.children()) >= 2
            os.killpg(process.pid, signal.SIGINT)
            _, messages = process.communicate(timeout=60)  # the workers hold these pipes too
    finally:
        if process.poll() is None:
            process.kill()
    assert process.returncode == 130
    assert "Traceback" not in messages
