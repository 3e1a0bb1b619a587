"""Open fonts from Debian's packages, split into those that train the networks and those that test them.

`python -m training.simulator.fonts` prints the packages to install.
"""

from __future__ import annotations

import re
import subprocess
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Array

TRAINING = """adf-baskervald adf-berenis adf-gillius adf-switzera adf-universalis adf-verana allerta b612
bebas-neue cabin cantarell cmu comfortaa comic-neue courier-prime crosextra-carlito dejavu-core dejavu-extra dosis
freefont-ttf gemunu-libre gfs-didot go hack inconsolata inter ipafont-gothic junction jura lato
league-spartan liberation2 linuxlibertine motoya-l-maruberi national-park oldstandard open-sans opendin
osifont play quattrocento quicksand roadgeek roboto-slab roboto-unhinted routed-gothic sil-andika
sil-gentium-basic terminus tuffy urw-base35 vlgothic vollkorn yanone-kaffeesatz"""
HELD_OUT = """adf-libris adf-tribun clear-sans crosextra-caladea karla manrope oxygen paratype
sawarabi-gothic sil-charis sora yrsa-rasa"""
SCRIPT = "breip bwht dkg-handwriting humor-sans klee kristi rufscript sjfonts smc-chilanka tlwg-purisa-ttf tomsontalks"
# Families that look like those in most newspapers and puzzle apps are drawn more often.
COMMON = "urw-base35 " * 7 + "liberation2 " * 4 + "dejavu-core open-sans roboto-unhinted " * 2
UNFIT = re.compile(
    r"thin|hair|(extra|ultra)-?light|_K\.|_I\.|D050|Symbol|Z003|Math|ital|obli|It\.|I\.otf|arrow(?<!Narrow)"
    r"|cmun..?[ilo]\.|cmun[sbt][xo]o|icons",
    re.IGNORECASE,
)
HEIGHT = 64  # pixels from the baseline to the top of a digit in a rendered glyph


@cache
def _files(package: str) -> tuple[str, ...]:
    listed = subprocess.run(["dpkg", "-L", f"fonts-{package}"], capture_output=True, text=True, check=False)
    fonts = sorted(line for line in listed.stdout.splitlines() if line.endswith((".ttf", ".otf")))
    usable = tuple(
        path
        for path in fonts
        if not UNFIT.search(path.rsplit("/", 1)[-1]) and ImageFont.truetype(path, 20).getmask("4").getbbox()
    )
    if not usable:
        raise SystemExit("Fonts are missing: run apt-get install $(python -m training.simulator.fonts)")
    return usable


def pick_font(rng: np.random.Generator, packages: str) -> str:
    """The path of a font from one of the named packages."""
    return str(rng.choice(_files(str(rng.choice(packages.split())))))


@cache
def _sized(path: str) -> ImageFont.FreeTypeFont:
    def load(size: float) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)  # type: ignore[return-value]

    _, top, _, bottom = load(100).getbbox("8")
    return load(round(100 * HEIGHT / (bottom - top)))


@cache
def glyph(path: str, text: str) -> Array:
    """The ink of some text, cropped tight, uint8, with digits `HEIGHT` tall. No path: Pillow's own font."""
    font = _sized(path)
    left, top, right, bottom = (int(side) for side in font.getbbox(text))
    canvas = Image.new("L", (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(canvas).text((2 - left, 2 - top), text, 255, font)
    return np.asarray(canvas.crop(canvas.getbbox()))


@cache
def pixel_glyph(path: str, text: str, size: int) -> Array:
    """The same in a bitmap font: hinted to `size` pixels with no grey, then enlarged into squares."""
    font = ImageFont.truetype(path, size)
    canvas = Image.new("L", (size * (len(text) + 2), size * 3))
    draw = ImageDraw.Draw(canvas)
    draw.fontmode = "1"
    draw.text((size, size), text, 255, font)
    ink = canvas.crop(canvas.getbbox())
    return np.asarray(ink.resize((max(1, ink.width * HEIGHT // ink.height), HEIGHT), Image.Resampling.NEAREST))


def family(path: str) -> str:
    """The name by which a browser knows a font."""
    return str(_sized(path).getname()[0])


if __name__ == "__main__":
    print(*(f"fonts-{name}" for name in f"{TRAINING} {HELD_OUT} {SCRIPT}".split()))
