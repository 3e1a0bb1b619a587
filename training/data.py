"""Where the optional data is: labelled pictures, published puzzles and handwriting. None of it is in the repository."""

from __future__ import annotations

import os
from pathlib import Path

SETTING = "ROOMSCAN_DATA"
DATA = Path(os.environ.get(SETTING) or Path(__file__).resolve().parents[1] / "data")
HANDWRITING = DATA / "handwriting.npz"
