"""Running an analysis on files or objects, for the commands and for Python."""

from collections.abc import Mapping
from pathlib import Path

from motifstudio.analyses.common.declaration import Analysis, AnalysisRun
from motifstudio.analyses.common.inputs import Given, about, alphabet_of, read, recoded
from motifstudio.analyses.common.settings import Settings
from motifstudio.core.alphabet import AlphabetName
from motifstudio.core.progress import Progress
from motifstudio.formats.reading import NO_ANSWERS

_SHARE_FOR_INPUTS = 0.1


def run(
    analysis: Analysis,
    arguments: Mapping[str, Path | Given | None],
    settings: Settings,
    options: Settings,
    progress: Progress,
    alphabet: AlphabetName | None = None,
    answers: Mapping[str, str] = NO_ANSWERS,
) -> AnalysisRun:
    """`arguments` are by the input's name. `alphabet` and `answers` overrule what is guessed."""
    given: dict[str, Given] = {}
    values: dict[str, object] = {}
    share = _SHARE_FOR_INPUTS / len(analysis.inputs)
    for rank, each in enumerate(analysis.inputs):
        part, argument = progress.part(rank * share, (rank + 1) * share), arguments.get(each.name)
        if argument is not None:
            if isinstance(argument, Path):
                argument = Given.of(read(argument, part.part(0, 0.7), answers))
            like = alphabet_of(values.get(each.like))
            given[each.name] = recoded(argument, like.name if like else alphabet)
            with about(argument.name):
                values[each.name] = each.value(given[each.name], options, part.part(0.7, 1))
        elif each.itself:
            main = analysis.main_input.name
            given[each.name], values[each.name] = given[main], values[main]
    if analysis.warm_up and analysis.warm_up.always_needed:
        analysis.warm_up.compile_once(progress)
    ready = AnalysisRun(analysis, given, values, settings, options)
    with about(*ready.blamed):
        return ready.performed(progress.part(_SHARE_FOR_INPUTS, 1))
