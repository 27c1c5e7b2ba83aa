"""Codes DNA of any length with a mixture of adaptive experts, after XM (Cao et al. 2007)."""

import numpy as np

from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.engine.compression import copy_experts, frame_experts, markov_experts, mixer, seeds
from motifstudio.engine.compression.coded import Coded, Concatenation
from motifstudio.engine.compression.packed_bases import Strands
from motifstudio.engine.compression.tracing import Tracer

_BLOCK = 8192  # Bases to a call. More has less overhead, but outgrows the cache.


def code(text: Concatenation, progress: Progress) -> Coded:
    """The model is adaptive, so there is nothing to state beforehand."""
    strands = Strands.of(text.codes, progress)
    counting, framing = markov_experts.counters(), frame_experts.Frames.new()
    index, pool = seeds.Index.new(len(text.codes), progress), copy_experts.ExpertPool.new()
    mixing, tracer = mixer.Mixer.new(), Tracer(text, strands)

    costs, bits = np.empty(len(text.codes), np.float16), 0.0
    for start, end in progress.chunks(len(costs), _BLOCK):
        progress.report(start / len(costs))
        odds = np.empty((mixer.EXPERTS, end - start, 4), np.float32)
        leaders = copy_experts.BestCopies(
            np.empty(end - start, np.int64), np.empty_like(odds[0, :, 0])
        )
        of_frames, of_copies = np.split(odds[len(counting) :], [frame_experts.EXPERTS])
        for counter, of_counter in zip(counting, odds, strict=False):
            markov_experts.predict(counter, strands, start, of_counter)
        frame_experts.predict(framing, strands, start, of_frames)
        proposals = index.proposals(strands, start, end)
        copy_experts.predict(pool, strands, start, proposals, of_copies, leaders)

        chances = np.empty(end - start)
        mixer.mix(
            mixing,
            strands.text[start:end],
            np.log(odds, out=odds),
            leaders.identity,
            chances,
        )
        costs[start:end] = surprise = np.log2(1 / chances)
        bits += float(surprise[max(text.given - start, 0) :].sum())
        tracer.add(start, leaders.place)
    repeats = tracer.repeats(costs, progress)
    return Coded(Message("experts", 0.0, bits, "adaptive"), costs[text.given :], repeats)
