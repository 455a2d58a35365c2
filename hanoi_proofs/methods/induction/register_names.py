"""Makes a register from its name, for an invariant that speaks of a power or a fold that the claim does not.

Any fold may be added to a system: it reads the same letters, and changes no other register.
"""

import re

from hanoi_proofs.methods.induction import folds
from hanoi_proofs.methods.induction.system import System, Track
from hanoi_proofs.methods.induction.terms import Variable
from hanoi_proofs.methods.induction.variants.folds import VariantSystem

_MOST_MOVES = 3


def add_register(name: str, system: System) -> None:
    """Adds the fold to which a register of this name belongs. It does nothing if there is no such fold."""
    if isinstance(system, VariantSystem):
        _add_variant_fold(name, system)
    elif power := re.fullmatch("power_(-?[0-9a-f]+)", name):
        system.power(int(power[1], 16))
    else:
        _add_classic_fold(name, system)


def _add_classic_fold(name: str, system: System) -> None:
    """A name such as `between_s1~ab_c.once` has the fold, its tracks, and one of its registers."""
    fold_and_tracks, _, _ = name.partition(".")
    on_two_tracks = [folds.EQUAL, folds.BETWEEN]
    on_one_track = [folds.SMALLEST, folds.LARGEST, *map(folds.to_tower, range(3))]
    for fold in on_two_tracks + on_one_track:
        if fold_and_tracks.startswith(f"{fold.name}_"):
            names = fold_and_tracks.removeprefix(f"{fold.name}_").split("_")
            tracks = _tracks(names, system, list(folds.PEG_PAIRS))
            if len(tracks) == (2 if fold in on_two_tracks else 1):
                system.read(fold, *tracks)


def _add_variant_fold(name: str, system: VariantSystem) -> None:
    """A name such as `distance_s1~ab_c` has the fold and its tracks."""
    fold, *names = name.split("_")
    arcs = [(int(source), int(target)) for source, target in system.puzzle.arcs]
    match fold, _tracks(names, system, arcs):
        case "distance", [start, goal]:
            system.distance(start, goal)
        case "equal", [one, other]:
            system.is_same(one, other)
        case "pending", [track] if track.moves:
            system.is_pending(track)
        case "moved", [track] if track.moves:
            system.has_moved(track)


def _tracks(names: list[str], system: System, allowed_moves: list[tuple[int, int]]) -> list[Track]:
    """Reads tracks such as `s1~ab`. It gives none at all if one of the names is no track of the system."""
    letters: dict[str, Variable | int] = {"a": 0, "b": 1, "c": 2}
    letters |= {letter.name: letter for letter in system.letters}
    moves = {"abc"[p] + "abc"[q]: (p, q) for p, q in allowed_moves}
    tracks = []
    for name in names:
        letter, *made = name.split("~")
        if letter not in letters or len(made) > _MOST_MOVES or not moves.keys() >= set(made):
            return []
        tracks.append(Track(letters[letter], tuple(moves[move] for move in made)))
    return tracks
