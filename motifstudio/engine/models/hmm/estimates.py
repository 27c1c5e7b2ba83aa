"""From counts of moves and letters to probabilities, and to the length of their message."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.models.hmm.path_encoder import Usage
from motifstudio.engine.models.hmm.profile import DELETE, ProfileHmm, normalised_moves
from motifstudio.engine.models.priors import DirichletMixture, residue_prior, worth_naming

# [from, to]. A gap opens about once in 20 positions. The firmer prior on deletes keeps their cost
# even along the model, so that a fragment is placed by its letters.
_MOVE_PSEUDOCOUNTS = np.array([[2.0, 0.05, 0.05], [0.6, 0.6, 0.03], [1.0, 0.05, 2.5]])

Code = Callable[[DirichletMixture, Floats, Progress], Floats]
"""`DirichletMixture.message_bits` or `data_bits`."""


class Split(NamedTuple):
    """Where each lane has probabilities of its own. Elsewhere the lanes pool their counts."""

    moves: Flags
    """(nodes,)"""
    letters: Flags
    """(match states,)"""

    def pooled(self, counts: Usage) -> Usage:
        """The counts behind each lane's probabilities."""
        return Usage(
            np.where(self.moves[:, None, None], counts.moves, counts.moves.sum(axis=0)),
            np.where(self.letters[:, None], counts.letters, counts.letters.sum(axis=0)),
        )


def transitions(moves: Floats) -> Floats:
    """(..., node, from, to): transition probabilities from counts of the same shape."""
    return normalised_moves(moves + _MOVE_PSEUDOCOUNTS)


def profiles(
    alphabet: Alphabet, columns: Ints, background: Floats, counts: Usage, progress: Progress
) -> tuple[ProfileHmm, ...]:
    """The posterior mean profile HMM of each lane."""
    emissions = residue_prior(alphabet).estimate(counts.letters, progress)
    return tuple(
        ProfileHmm(alphabet, columns, match, background, moves)
        for match, moves in zip(emissions, transitions(counts.moves), strict=True)
    )


def best_split(alphabet: Alphabet, counts: Usage, progress: Progress) -> tuple[Split, float]:
    """The split with the shortest message, and that message's length for moves and letters."""
    together, apart = _costs(alphabet, counts, DirichletMixture.message_bits, progress)
    bits, chosen = 0.0, []
    for pooled, own in zip(together, apart, strict=True):
        flags, naming_bits = worth_naming(pooled - own)
        bits += np.where(flags, own, pooled).sum() + naming_bits * (len(counts.moves) > 1)
        chosen.append(flags)
    return Split(*chosen), float(bits)


def data_bits(alphabet: Alphabet, counts: Usage, split: Split, progress: Progress) -> float:
    together, apart = _costs(alphabet, counts, DirichletMixture.data_bits, progress)
    parts = zip(split, apart, together, strict=True)
    return float(sum(np.where(flags, own, pooled).sum() for flags, own, pooled in parts))


def _costs(
    alphabet: Alphabet, counts: Usage, code: Code, progress: Progress
) -> tuple[Usage, Usage]:
    """The bits of each node's moves and of each state's letters: pooled, and lane by lane."""

    def bits(moves: Floats, letters: Floats) -> Usage:
        move_bits = np.zeros(moves.shape[:2])
        for state, pseudocounts in enumerate(_MOVE_PSEUDOCOUNTS):
            inside, at_the_end = map(DirichletMixture.single, (pseudocounts, pseudocounts[:DELETE]))
            move_bits[:, :-1] += code(inside, moves[:, :-1, state], progress)
            move_bits[:, -1] += code(at_the_end, moves[:, -1, state, :DELETE], progress)
        letter_bits = code(residue_prior(alphabet), letters, progress)
        return Usage(move_bits.sum(axis=0), letter_bits.sum(axis=0))

    together = bits(*(part.sum(axis=0, keepdims=True) for part in counts))
    return together, bits(*counts) if len(counts.moves) > 1 else together
