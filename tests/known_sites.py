"""Checks of a search against the sites known in the example files."""

import re
from pathlib import Path

import numpy as np

EXAMPLES = Path(__file__).parents[1] / "resources" / "examples"
CRP_WIDTH = 22


def crp_hits(found):
    """How many of the 24 known sites are called, and how many calls are none of them."""
    headers = re.findall(r">\S+(.*)", (EXAMPLES / "crp_promoters.fa").read_text())
    known = [(n, int(start) - 1) for n, header in enumerate(headers) for start in header.split()]
    sequence, start = np.array(known).T[..., None]
    sites = found.fits[0].sites.take(found.fits[0].sites.called)
    shared = np.minimum(start + CRP_WIDTH, sites.start + sites.width) - np.maximum(
        start, sites.start
    )
    hits = (sequence == sites.sequence) & (shared >= CRP_WIDTH / 2)
    return int(hits.any(axis=1).sum()), int((~hits.any(axis=0)).sum())


def uptake_cores_called(found):
    """The share of exact AAGTGCGGT in the genome that are the core of a called site."""
    sites = found.fits[0].sites.take(found.fits[0].sites.called)
    at = found.fits[0].name.index("AAGTGCGGT")
    called = sites.start + np.where(sites.reverse, sites.width - at - 9, at)
    cores = [hit.start() for hit in re.finditer("(?=AAGTGCGGT|ACCGCACTT)", found.sequences.text(0))]
    return np.isin(cores, called).mean()
