"""The command line: the window's analyses without the window."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from cyclopts import App, CycloptsError

from motifstudio.engine.errors import UserError

app = App(
    "motifstudio", help="Find motifs, see why each site scores as it does, export the figure."
)
# Named rather than imported, so that each command loads only what it needs.
COMMANDS = (
    "info",
    "convert",
    "logo",
    "discover",
    "scan",
    "match",
    "score",
    "search",
    "compare",
    "align",
)
for _name in COMMANDS:
    app.command(f"motifstudio.cli.{_name}:{_name}", name=_name)


@app.default
def window(*files: Path) -> int:
    """Open the window.

    Parameters
    ----------
    files
        Sequences, alignments or motifs to open in it.
    """
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise UserError("There is no display for the window. See --help for the commands.")
    from motifstudio.gui import application

    return application.run(files)


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None and sys.argv[1:] and sys.argv[1] in COMMANDS:
        # Imports make many objects and no garbage; searching them is a tenth of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        outcome = app(
            arguments, exit_on_error=False, print_error=False, result_action="return_value"
        )
    except (UserError, CycloptsError) as error:
        print("motifstudio:", *_one_line(error).split(), file=sys.stderr)
        return 1 if isinstance(error, UserError) else 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return int(outcome or 0)


def program() -> int:
    """`main`, in a process of its own. Starting up and shutting down outweigh a small job."""
    # Cores are used through our own pool; BLAS's threads would only spin beside it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage.
    gc.set_threshold(200_000)
    try:
        return main()
    finally:
        gc.freeze()


def _one_line(error: Exception) -> str:
    from pydantic import ValidationError

    from motifstudio.analyses.settings import complaint

    cause = error.__cause__ or error.__context__
    return (
        complaint(cause)
        if isinstance(cause, ValidationError) and isinstance(error, CycloptsError)
        else str(error)
    )
