"""The command line: a command for each declared analysis, and with none, the window."""

import gc
import io
import os
import pkgutil
import re
import signal
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import App, CycloptsError

from motifstudio.analyses import registry
from motifstudio.core.errors import UserError, out_of_memory
from motifstudio.formats import ignore_biopython_warnings
from motifstudio.formats.output import discard_unfinished

if TYPE_CHECKING:
    from motifstudio.analyses.common.declaration import Analysis

HELP = "Find motifs, see why each site scores as it does, export the figure."
FILE_COMMANDS = {"info": "file_commands", "convert": "file_commands", "report": "report_command"}
"""Those that are not analyses, each with its module."""


def _app(word: str) -> App:
    """If the first word names a command, it has only that one, and so imports no other."""
    app = App("motifstudio", help=HELP)
    app.default(window)
    for name, module in FILE_COMMANDS.items():
        # A command that is only named has no description to list.
        named = f"motifstudio.{module}:{name}"
        app.command(pkgutil.resolve_name(named) if word in ("--help", "-h") else named, name=name)
    app.command("motifstudio.file_commands:compile_kernels", name="compile-kernels", show=False)
    others = (*FILE_COMMANDS, "compile-kernels", "--version")
    if re.fullmatch(r"[a-z\d_-]+", word) and word not in others:
        from motifstudio.analysis_command import command

        for name, analysis in _analyses(word).items():
            app.command(command(analysis), name=name)
    return app


def _analyses(word: str = "") -> "dict[str, Analysis]":
    package = word.replace("-", "_")
    found = registry.declared_in(package) if package in registry.packages() else registry.every()
    return {each.id.replace("_", "-"): each for each in found if each.command}


def window(*files: Path) -> int:
    """Open the window.

    Parameters
    ----------
    files
        Projects, sequences, alignments or motifs to open in it.
    """
    if files and str(files[0]).isalpha() and not files[0].exists():
        commands = ", ".join([*FILE_COMMANDS, *_analyses()])
        raise UserError(f"{files[0]}: It is neither a file nor one of {commands}.")
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise UserError("There is no display for the window. See --help for the commands.")
    gc.disable()  # The window collects from a timer, and a pass now would only delay it.
    from motifstudio.gui import application

    return application.run(files)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        ignore_biopython_warnings()
        words = sys.argv[1:] if arguments is None else arguments
        outcome = _app("".join(words[:1]))(
            words, exit_on_error=False, print_error=False, result_action="return_value"
        )
        print(end="", flush=True)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        return _explain(error)
    return int(outcome or 0)


def _explain(error: Exception) -> int:
    """One line and an exit status for whatever is not a bug."""
    if out_of_memory(error):
        traceback.clear_frames(error.__traceback__)
        return _fail("There is not enough memory for this. Try a part of the input.")
    if isinstance(error, (UserError, CycloptsError)):
        return _fail(_one_line(error), 1 if isinstance(error, UserError) else 2)
    if not isinstance(error, OSError):
        raise error
    # Python would try standard output again on its way out, and complain.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if isinstance(error, BrokenPipeError):  # The reader, such as `head`, has had enough.
        return 141
    return _fail(f"{error.filename or 'Standard output'}: {error.strerror}.")


def program() -> int:
    """`main`, in a process of its own. Starting up and shutting down outweigh a small job."""
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # As in a Windows program without a console.
            setattr(sys, stream, io.StringIO())
    # Cores are used through our own pool; BLAS's threads would only spin beside it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    threading.excepthook = _thread_failed
    # Importing makes many objects and no garbage.
    gc.set_threshold(200_000)
    word = "".join(sys.argv[1:2])
    if word not in FILE_COMMANDS and word.replace("-", "_") not in registry.packages():
        try:
            return main()
        finally:
            gc.freeze()
    for stop in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, _stop)
    status = main()
    # Every output is closed by now, and there is nothing to gain by taking Python apart.
    for stream in ("stdout", "stderr"):
        with suppress(OSError):
            getattr(sys, stream).flush()
    os._exit(status)


def _thread_failed(failure: threading.ExceptHookArgs) -> None:
    """A job's errors reach its caller. This is for the rest, such as the progress bar's."""
    if not out_of_memory(failure.exc_value):
        threading.__excepthook__(failure)


def _stop(signal_number: int, _: object) -> None:
    """At once. An exception would wait for the workers, and abort Qt if it came during import."""
    discard_unfinished()
    os._exit(128 + signal_number)


def _fail(message: str, status: int = 1) -> int:
    print("motifstudio:", *message.split(), file=sys.stderr)
    return status


def _one_line(error: Exception) -> str:
    from pydantic import ValidationError

    from motifstudio.analyses.common.settings import complaint

    cause = error.__cause__ or error.__context__
    return (
        complaint(cause)
        if isinstance(cause, ValidationError) and isinstance(error, CycloptsError)
        else str(error)
    )
