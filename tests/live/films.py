"""A simulated camera over the samples: single frames, and short films that Chromium can play as its camera."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from solver.formats import read_text
from tests import support

WIDTH, HEIGHT = 600, 800
FRAMES_A_SECOND = 15
TWINS = (  # two of samples/book.pdf, of one size
    "https://puzz.link/p?heyawake/8/8/ou7hsfbqun5g000bofi181ugh51i2i1g1h",
    "https://puzz.link/p?heyawake/8/8/bmtndrenlmdgo03jh03j1vo01k1g1o1g",
)
SUDOKUS = (  # the sample, and the same upside down with other digits
    "https://puzz.link/p?sudoku/9/9/356o7h6i97g521i6g5g7p73g891g3k4j81k64g9g7g8g1i",
    "https://puzz.link/p?sudoku/9/9/i2g9g8g1g57k29j5k4g219g48p8g6g7i236g81i7h8o764",
)
STAMP_BITS, STAMP_SIDE = 7, 8  # a frame's number stands in its top left corner, as squares of so many pixels


@cache
def sample(name):
    return cv2.imread(str(support.SAMPLES / f"{name}.jpg"))


@cache
def printed(url):
    """On grey paper. Puzzles of one size have their thin lines and their frame in the very same pixels."""
    (entry,) = read_text(url)
    page, _ = support.printed(entry.puzzle, 80)
    return (cv2.copyMakeBorder(page, *[80] * 4, cv2.BORDER_REPLICATE) * 0.85).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Shot:
    """A page as a camera sees it. At a `zoom` of 1 it is as wide as the frame."""

    page: np.ndarray
    zoom: float = 1.0
    shift: tuple[float, float] = (0, 0)  # pixels
    angle: float = 0.0  # degrees
    blur: float = 0.0  # pixels
    glare: tuple[float, float] | None = None  # its middle, in the page's pixels
    glare_radius: float = 60  # likewise

    @property
    def scale(self):
        return self.zoom * WIDTH / self.page.shape[1]

    @property
    def matrix(self):
        """From the page's pixels to the frame's."""
        height, width = self.page.shape[:2]
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), self.angle, self.scale)
        matrix[:, 2] += np.add(self.shift, ((WIDTH - width) / 2, (HEIGHT - height) / 2))
        return matrix

    def place(self, points):
        return np.asarray(points) @ self.matrix[:, :2].T + self.matrix[:, 2]

    def frame(self):
        page = self.page
        if self.glare:
            down, across = np.ogrid[: page.shape[0], : page.shape[1]]
            reach = np.hypot(across - self.glare[0], down - self.glare[1]) / self.glare_radius
            light = np.clip(2 - reach, 0, 1)[..., None].astype(np.float32)
            page = (page + (255 - page) * light).astype(np.uint8)
        if self.scale < 0.8:
            page = cv2.GaussianBlur(page, (0, 0), 0.4 / self.scale)  # as the lens would, so that no line is skipped
        desk = np.median(self.page[0], axis=0).tolist()
        frame = cv2.warpAffine(page, self.matrix, (WIDTH, HEIGHT), borderValue=desk)
        return cv2.GaussianBlur(frame, (0, 0), self.blur) if self.blur else frame


def write_film(path, frames):
    """As YUV4MPEG, which is plain frames after a line of text."""
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F{FRAMES_A_SECOND}:1 Ip A1:1 C420jpeg\n".encode())
        for number, frame in enumerate(frames):
            bits = number >> np.arange(STAMP_BITS) & 1
            frame[:STAMP_SIDE, : STAMP_BITS * STAMP_SIDE] = 255 * bits.repeat(STAMP_SIDE)[:, None]
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())
