"""Which sequence a name in another file means: chr1 for 1, or U00096 for U00096.2."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from motifstudio.core.progress import Progress

UNMATCHED = -1


def match_names(
    names: Sequence[str], wanted: Collection[str], progress: Progress
) -> dict[str, int]:
    """The index in `names` of each that is wanted, or UNMATCHED if it fits none or several."""
    exact: dict[str, int] = {}
    loose: dict[str, int] = {}
    unversioned: dict[str, int] = {}
    for index, name in enumerate(names):
        progress.check()
        exact[name] = UNMATCHED if name in exact else index
        # ENA and older NCBI headers hold the accession between bars.
        spellings = {_plain(name), *map(_plain, filter(None, name.split("|")[1:]))}
        bare = {_without_version(spelling) for spelling in spellings}
        for table, aliases in (
            (loose, spellings | bare),
            (unversioned, bare if bare == spellings else ()),
        ):
            for alias in aliases:
                table[alias] = UNMATCHED if alias in table else index
    versions = Counter(_without_version(name) for name in wanted if name != _without_version(name))

    def home(name: str) -> int:
        """Two versions of an accession have different positions, so one never fits the other."""
        bare = _without_version(name)
        last = unversioned.get(_plain(bare), UNMATCHED) if versions[bare] == 1 else UNMATCHED
        return exact.get(name, loose.get(_plain(name), last))

    return {name: home(name) for name in wanted}


def _without_version(name: str) -> str:
    return re.sub(r"\.\d+$", "", name)


def _plain(name: str) -> str:
    """
    >>> _plain("chr1"), _plain("Chr01"), _plain("chrM") == _plain("MT")
    ('1', '1', True)
    """
    plain = re.sub(r"^(chromosome|chr)_?0?", "", name.lower())
    return "m" if plain == "mt" else plain
