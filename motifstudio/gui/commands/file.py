"""The File menu."""

from functools import partial

from motifstudio.gui.actions import data_exports, recent
from motifstudio.gui.actions.examples import EXAMPLES, JASPAR
from motifstudio.gui.actions.opening import Opener
from motifstudio.gui.commands.command import Command, Deed, Key, Menu, always, given
from motifstudio.gui.commands.targets import Targets
from motifstudio.gui.shell.frame import Frame


def menu(window: Frame, the: Targets) -> Menu:
    opener, exporter, saver = window.opener, window.exporter, window.saver
    yield Command("New project", always(saver.new), Key.New)
    yield Command("Open…", always(opener.choose_files), Key.Open, "folder-open", "Open a file")
    yield Command(
        "Open recent",
        lambda: opener.choose_files if recent.files() else "No file has been opened yet.",
        options=partial(_recent, opener),
    )
    yield Command("Browse JASPAR", always(partial(opener.open_example, JASPAR)))
    for example in EXAMPLES:
        yield Command(f"Examples/{example.question}", always(partial(opener.open_example, example)))
    yield None
    yield Command("Save", given(the.project, lambda _: saver.save()), Key.Save)
    yield Command("Save as…", given(the.project, lambda _: saver.save_as()), "Ctrl+Shift+S")
    yield None
    plan = given(the.sequences, partial(data_exports.ask_sequences, exporter))
    yield Command("Export sequences…", plan)
    yield Command("Export sites…", given(the.sites, partial(data_exports.ask_sites, exporter)))
    yield Command("Export motifs…", given(the.motifs, partial(data_exports.ask_motifs, exporter)))
    yield Command("Export HMM…", given(the.hmm, partial(data_exports.export_hmm, exporter)))
    yield Command("Export track…", given(the.tracks, partial(data_exports.ask_track, exporter)))
    yield None
    yield Command("Quit", always(window.close), "Ctrl+Q")


def _recent(opener: Opener) -> list[tuple[str, Deed]]:
    return [(str(path), partial(opener.open_files, [path])) for path in recent.files()]
