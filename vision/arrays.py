"""The array type that every vision stage passes around."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
