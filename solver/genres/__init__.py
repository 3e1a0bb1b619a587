"""The genres, by name."""

from solver.genres.aqre import AQRE
from solver.genres.ayeheya import AYEHEYA
from solver.genres.genre import Genre
from solver.genres.heyawacky import HEYAWACKY
from solver.genres.heyawake import HEYAWAKE
from solver.genres.lits import LITS
from solver.genres.norinori import NORINORI
from solver.genres.ripple import RIPPLE
from solver.genres.star_battle import STAR_BATTLE
from solver.genres.sudoku import SUDOKU
from solver.genres.suguru import SUGURU
from solver.genres.symmetry_heyawake import SYMMETRY_HEYAWAKE
from solver.model import identify
from solver.names import IDENTITIES, Identity, spelling

__all__ = ["GENRES", "Genre", "genre_named", "register"]

GENRES: dict[str, Genre] = {}


def register(*genres: Genre) -> None:
    """Make genres known to the whole program. Where two fit a picture equally well, the earlier wins."""
    for genre in genres:
        GENRES[genre.name] = genre
        for name in (genre.name, *genre.titles, *genre.aliases):
            IDENTITIES[spelling(name)] = Identity(genre.name, bool(genre.star_counts))


def genre_named(name: str) -> Genre:
    """Look a genre up by any of its names, in any letter case."""
    return GENRES[identify(name).name]


register(RIPPLE, HEYAWAKE, HEYAWACKY, AYEHEYA, SYMMETRY_HEYAWAKE, SUGURU, SUDOKU)
register(NORINORI, LITS, STAR_BATTLE, AQRE)
