"""The functions of the Python interface. Those of the analyses are made from their declarations."""

import io
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from inspect import Parameter, Signature
from pathlib import Path
from textwrap import fill
from typing import Any

from pydantic import Field

from motifstudio.analyses.common import inputs
from motifstudio.analyses.common.dataset import Dataset
from motifstudio.analyses.common.declaration import Analysis, Input
from motifstudio.analyses.common.inputs import Given
from motifstudio.analyses.common.settings import Settings
from motifstudio.api.errors import SettingError, checked, without_flags
from motifstudio.api.results import Data, MotifWithSites, Result, plain_motif
from motifstudio.core.alphabet import ALPHABETS, AlphabetName
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import quoted
from motifstudio.formats.choices import LABELS
from motifstudio.formats.gene_lists import AS_NAMES, GeneList
from motifstudio.formats.reading import NO_ANSWERS, read_text
from motifstudio.formats.word import spacings_of

_LETTERS = re.compile(r"[A-Z*-]{4,}|[ACGTUNacgtun]{4,}|>(?s:.*)")
"""A string that was surely meant as a sequence, or as FASTA text."""


class _Guesses(Settings):
    alphabet: AlphabetName | None = Field(None, description="Overrule the guessed alphabet.")


def read(source: object, *, alphabet: AlphabetName | None = None, **choices: object) -> Data:
    """Open a file of sequences, motifs, regions or an HMM, or take such objects from Python.

    `alphabet` overrules the guessed one, and `choices` any other guess, as in `sheet="Run 2"`.
    """
    _check_keywords("read", choices, [*LABELS, "alphabet"])
    alphabet = checked(_Guesses, {"alphabet": alphabet}).alphabet
    with _working() as progress:
        given = _given(source, "Input", progress, {key: str(choices[key]) for key in choices})
        return Data(inputs.recoded(given, alphabet))


def pattern(text: str, alphabet: AlphabetName | None = None) -> tuple[Motif, ...]:
    """The motifs of an IUPAC word or a PROSITE pattern, one for each spacing that it allows."""
    alphabet = checked(_Guesses, {"alphabet": alphabet}).alphabet
    spacings = spacings_of(text, ALPHABETS[alphabet] if alphabet else None)
    return tuple(replace(each, exact=not each.alphabet.is_nucleotide) for each in spacings)


def to_records(sequences: object) -> list[Any]:
    """Biopython `SeqRecord`s, with their features. Those of a found motif are its sites."""
    from motifstudio.formats import objects

    return objects.to_records(inputs.sequences_in(_content(sequences, with_sites=True)))


def to_alignment(sequences: object) -> Any:
    """A Biopython `MultipleSeqAlignment`. That of a found motif holds its sites."""
    from motifstudio.formats import objects

    return objects.to_alignment(inputs.sequences_in(_content(sequences, with_sites=True)))


def to_bio_motifs(motifs: object) -> list[Any]:
    """A `Bio.motifs` motif for each motif."""
    from motifstudio.formats import objects

    found = () if _is_empty(motifs) else inputs.motifs_in(_content(motifs, with_sites=False))
    return [objects.to_bio_motif(motif) for motif in found]


def function_of(analysis: Analysis) -> Callable[..., Result]:
    kinds = (analysis.settings, analysis.options, _Guesses)
    fields = {name: field for kind in kinds for name, field in kind.model_fields.items()}
    signature = Signature(
        [
            *(
                Parameter(each.name, Parameter.POSITIONAL_OR_KEYWORD, default=_default(each))
                for each in analysis.inputs
            ),
            *(
                Parameter(name, Parameter.KEYWORD_ONLY, default=f.default, annotation=f.annotation)
                for name, f in fields.items()
            ),
        ],
        return_annotation=Result,
    )

    def function(*arguments: object, **keywords: object) -> Result:
        _check_keywords(analysis.id, keywords, list(signature.parameters))
        return _run(analysis, signature.bind(*arguments, **keywords).arguments)

    described = {each.name: each.help or _KINDS[each.kind] for each in analysis.inputs}
    described |= {name: field.description or "" for name, field in fields.items()}
    lines = (
        f"{name}\n{fill(text, 88, initial_indent='    ', subsequent_indent='    ')}"
        for name, text in described.items()
    )
    function.__doc__ = "\n".join([analysis.help, "", "Parameters", "-" * 10, *lines])
    function.__name__ = function.__qualname__ = analysis.id
    function.__module__ = "motifstudio"
    vars(function)["__signature__"] = signature
    return function


_KINDS = {
    "sequences": "A path, a list or dict of sequences, Biopython records, or what `read` gave.",
    "genome": "A FASTA or 2bit file of any size, or sequences in any form.",
    "alignment": "Aligned sequences in any form, or a found motif for its sites.",
    "found motif": "One of the motifs that `discover` found.",
}


def _default(declared: Input) -> object:
    return None if declared.optional or declared.itself else Parameter.empty


def _run(analysis: Analysis, arguments: Mapping[str, object]) -> Result:
    settings, options = checked(analysis.settings, arguments), checked(analysis.options, arguments)
    alphabet = checked(_Guesses, arguments).alphabet
    given: dict[str, Given] = {}
    with _working() as progress:
        for each in analysis.inputs:
            argument = arguments.get(each.name)
            if each.if_empty and _is_empty(argument):
                return Result(analysis.id, _NoMotifs(each.if_empty), ())
            if each.kind == "gene list":
                given[each.name] = _gene_list(argument, each.name, progress)
            elif argument is not None or _default(each) is Parameter.empty:
                # A tree is fitted to a motif's sites.
                fitted = any(
                    fit and fit.items() <= vars(options).items() for fit in each.fits.values()
                )
                with_sites = fitted or each.kind in ("alignment", "found motif", "hmm")
                given[each.name] = _given(
                    argument, each.name, progress, NO_ANSWERS, with_sites, each.kind == "genome"
                )
        run = analysis.perform(given, settings, options, progress, alphabet)
        if isinstance(run.result, Dataset) and analysis.new_input:
            name, made = analysis.new_input(run, progress) or (analysis.id, run.result)
            return Data(Given(name, made.sequences, made.format, tuple(run.notices)), run)
    main = given[analysis.main_input.name]
    return Result(f"{analysis.id}({main.name})", run.result, run.notices, run)


class _NoMotifs:
    """The result of an analysis of each of no motifs, such as after a search that found none."""

    summary, motifs = "There were no motifs.", ()

    def __init__(self, columns: Sequence[str]) -> None:
        self.table = lambda: dict.fromkeys(columns, ())


def _is_empty(motifs: object) -> bool:
    held = getattr(motifs.value, "motifs", None) if isinstance(motifs, Result) else motifs
    return isinstance(held, list | tuple) and not held


def _given(
    source: object,
    name: str,
    progress: Progress,
    answers: Mapping[str, str] = NO_ANSWERS,
    with_sites: bool = False,
    as_genome: bool = False,
) -> Given:
    """`name` is for an object that has none. `with_sites` takes a found motif for its sites."""
    if with_sites and (found := _with_sites(source)):
        if len(found) > 1:
            raise UserError(f"{name}: There are {len(found)} motifs. Give one, as in motifs[0].")
        return Given(found[0].name, found[0].found)
    if isinstance(source, Data):
        return source.given
    if isinstance(source, Result):
        is_found = hasattr(source.value, "motifs")
        return Given(source.name, tuple(source.value.motifs) if is_found else source.value)
    if isinstance(source, io.TextIOBase):
        return Given.of(read_text(source.read(), name, progress, answers))
    if isinstance(source, str) and _LETTERS.fullmatch(source) and not os.path.lexists(source):
        raise UserError(
            f"There is no file {quoted(source)}. A string is a path: put sequences in a list, "
            f"and make a motif of a word with pattern()."
        )
    if isinstance(source, str | os.PathLike):
        return Given.of(inputs.read(Path(source).expanduser(), progress, answers, as_genome))
    from motifstudio.formats.objects import read_object

    with inputs.about(name):
        given = Given.of(read_object(source, name, progress))
    if not isinstance(given.content, tuple):
        return given
    name = given.content[0].title if len(given.content) == 1 else name
    return given._replace(name=name, content=tuple(map(plain_motif, given.content)))


def _gene_list(source: object, name: str, progress: Progress) -> Given:
    if isinstance(source, Iterable) and not isinstance(source, str | io.TextIOBase | Result):
        return Given(name, GeneList([str(each).strip() for each in source]))
    return _given(source, name, progress, AS_NAMES)


def _with_sites(source: object) -> list[MotifWithSites]:
    """The found motifs that it is or holds."""
    held = getattr(source, "motifs", ()) if isinstance(source, Result) else source
    listed = held if isinstance(held, list | tuple) else [held]
    return [each for each in listed if isinstance(each, MotifWithSites)]


def _content(source: object, with_sites: bool) -> object:
    """For the functions that return no `Result`, so that notices have to be warnings."""
    with _working() as progress:
        given = _given(source, "Input", progress, with_sites=with_sites)
    for notice in () if isinstance(source, Data) else inputs.notices_of(given):
        warnings.warn(notice, stacklevel=3)
    return given.content


def _check_keywords(function: str, keywords: Mapping[str, object], known: list[str]) -> None:
    for keyword in keywords.keys() - known:
        options = ", ".join(get_close_matches(keyword, known) or known)
        raise SettingError(f"{function}() has no setting {keyword!r}. Try: {options}.")


@contextmanager
def _working() -> Iterator[Progress]:
    """Whatever ends the work, such as Ctrl+C, also stops its threads."""
    progress = Progress()
    try:
        yield progress
    except UserError as error:
        raise UserError(without_flags(str(error))) from None
    finally:
        progress.cancel()
