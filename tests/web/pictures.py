"""Pictures made from the samples, for what no sample shows."""

import io
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from tests.web.support import SAMPLES, cells, truth


def as_file(picture, kind="JPEG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def sample(name):
    return Image.open(SAMPLES / f"{name}.jpg")


def sideways(name):
    return as_file(sample(name).transpose(Image.Transpose.ROTATE_90), quality=90)


@cache
def booklet():
    """A PDF of twelve pages: blank ones, but for a Ripple Effect on the second and a Heyawake on the last."""
    blank = Image.new("RGB", (600, 60), "white")
    pages = [sample("ripple"), *[blank] * 9, sample("heyawake")]
    return as_file(blank, "PDF", save_all=True, append_images=pages, resolution=200, quality=90)


@cache
def beside_a_table():
    """The Ripple Effect, and to its right a grid without rooms."""
    photo = sample("ripple")
    page = Image.new("RGB", (photo.width + 480, photo.height), "white")
    page.paste(photo)
    pen, left, top, cell, count = ImageDraw.Draw(page), photo.width + 60, 200, 60, 6
    for step in range(0, cell * count + 1, cell):
        pen.line([left + step, top, left + step, top + cell * count], "black", 2)
        pen.line([left, top + step, left + cell * count, top + step], "black", 2)
    pen.rectangle([left - 2, top - 2, left + cell * count + 2, top + cell * count + 2], outline="black", width=5)
    return as_file(page, quality=90)


def shaded_solid(mesh, left_out):
    """The Heyawake with its black cells painted over, clues and all, except one."""
    photo, mesh = sample("heyawake"), np.array(mesh)
    for r, c in set(cells(truth("heyawake")["solution"], bool)) - {left_out}:
        corners = mesh[[r, r, r + 1, r + 1], [c, c + 1, c + 1, c]]
        ImageDraw.Draw(photo).polygon(corners.flatten().tolist(), (25, 25, 25))
    return as_file(photo, quality=90)


def crosses_and_rings(mesh):
    """The Heyawake answered with a cross in each black cell and a ring in each white one without a clue."""
    photo, mesh, puzzle = sample("heyawake"), np.array(mesh), truth("heyawake")
    pen, ink = ImageDraw.Draw(photo), (30, 40, 120)
    for r, c in np.ndindex(puzzle["rows"], puzzle["cols"]):
        x, y = mesh[r : r + 2, c : c + 2].mean((0, 1))
        reach = 0.3 * np.linalg.norm(mesh[r, c + 1] - mesh[r, c])
        if puzzle["solution"][r][c]:
            pen.line([x - reach, y - reach, x + reach, y + reach], ink, 3)
            pen.line([x - reach, y + reach, x + reach, y - reach], ink, 3)
        elif puzzle["clues"][r][c] is None:
            pen.ellipse([x - reach, y - reach, x + reach, y + reach], outline=ink, width=3)
    return as_file(photo, quality=90)
