"""`serve` on a terminal: where the page is."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import suppress


def announce(urls: Sequence[str], for_a_phone: bool) -> None:
    print(urls[0], flush=True)
    if for_a_phone:
        import segno

        with suppress(UnicodeEncodeError):  # a terminal without block characters still has the URL
            segno.make_qr(urls[0]).terminal(sys.stderr, compact=True)
        print("Scan the code with a phone on the same network.", file=sys.stderr)
    for other in urls[1:]:
        print(f"Also at {other}", file=sys.stderr)
    print("Press Ctrl-C to stop.", file=sys.stderr, flush=True)
