"""The failures that this package expects. Each message gives the cause and the remedy on one line."""

from __future__ import annotations


class PictureError(Exception):
    """A picture that cannot be used. `code` is "unreadable", "limit" or "password"."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[type[PictureError], tuple[str, str]]:
        return PictureError, (self.code, str(self))


class TesseractError(Exception):
    """The Tesseract program is missing, or does not work. The picture is not to blame."""

    def __init__(self, message: str, installed: bool = True) -> None:
        super().__init__(message)
        self.installed = installed
