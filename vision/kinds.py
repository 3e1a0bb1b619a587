"""Tell kinds of picture file apart by content. Imports nothing heavy, so text inputs stay quick."""

HEAD = 1024  # bytes that tell a file's kind; a PDF's signature may lie anywhere in them
_SIGNATURES = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG": "PNG",
    b"GIF8": "GIF",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"II+\0": "TIFF",
    b"MM\0+": "TIFF",
}


def picture_kind(head: bytes) -> str | None:
    """The kind of picture file that starts with these bytes, if it is one."""
    if head[:4] == b"RIFF" and head[8:12] == b"WEBP":
        return "WEBP"
    if head[:2] == b"BM" and head[16:18] == b"\0\0":
        return "BMP"
    if head[4:8] == b"ftyp" and head[8:12] in (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1"):
        return "HEIF"
    kind = next((kind for signature, kind in _SIGNATURES.items() if head.startswith(signature)), None)
    return kind or ("PDF" if b"%PDF-" in head[:HEAD] and not head.lstrip().startswith((b"{", b"[")) else None)
