"""How large a file may be."""

from vision.errors import PictureError

MOST_PIXELS = 250_000_000
MOST_PAGES = 5_000
MOST_MEMBER_BYTES = 250_000_000  # one file in a zip, which is unpacked into memory
MOST_ARCHIVE_BYTES = 10_000_000_000  # all of them; bounds the time that a small zip can take
MOST_PDF_BYTES = 400_000_000  # of memory to draw one page, besides its images; a dense page takes a tenth of it
MOST_PDF_SECONDS = 30  # of the processor, likewise; a page usually takes a tenth of a second
MOST_METADATA_BYTES = 200_000_000  # in a PNG, unpacked; an editor's history can reach tens of megabytes


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        size, limit = f"{width} x {height} pixels", f"{MOST_PIXELS // 10**6} megapixels"
        raise PictureError("limit", f"the picture is {size} and the limit is {limit}; scale it down")


def check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise PictureError("limit", f"it has more pages than the limit of {MOST_PAGES:,}; split the file")
