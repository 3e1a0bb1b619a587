"""The genres, by name."""

from solver.genres.ayeheya import AYEHEYA
from solver.genres.genre import Genre
from solver.genres.heyawacky import HEYAWACKY
from solver.genres.heyawake import HEYAWAKE
from solver.genres.ripple import RIPPLE
from solver.genres.sudoku import SUDOKU
from solver.genres.suguru import SUGURU
from solver.genres.symmetry_heyawake import SYMMETRY_HEYAWAKE
from solver.model import PuzzleError, quote

__all__ = ["GENRES", "Genre", "genre_named"]

GENRES: dict[str, Genre] = {
    genre.name: genre for genre in (RIPPLE, HEYAWAKE, HEYAWACKY, AYEHEYA, SYMMETRY_HEYAWAKE, SUGURU, SUDOKU)
}


def genre_named(name: str) -> Genre:
    """Look a genre up by any of its names, in any letter case."""
    if isinstance(name, str):
        key = "-".join(name.lower().replace("_", " ").split())
        for genre in GENRES.values():
            if key == genre.name or key in genre.aliases:
                return genre
    raise PuzzleError(f"unknown genre {quote(name)}; use one of {', '.join(GENRES)}")
