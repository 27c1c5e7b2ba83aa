"""What PyInstaller would collect, and the bundle does without."""

import re
from pathlib import Path

Entry = tuple[str, str, str]
"""PyInstaller's: the name in the bundle, the source, and the kind."""

UNUSED_MODULES = [
    # These two link to libraries under the GPL.
    "readline",
    "_gdbm",
    *("_dbm", "curses", "sqlite3", "tkinter", "setuptools", "pkg_resources", "_distutils_hack"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "numba.pycc", "numpy.f2py", "scipy"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "PySide6.QtNetwork", "PySide6.QtTest"),
]

# Only these, since Qt offers a few of the others under the GPL alone.
QT_PLUGINS = re.compile(
    r"""platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)
    | platformthemes/ | platforminputcontexts/lib(compose|ibus)
    | wayland-decoration-client/ | wayland-shell-integration/libxdg
    | iconengines/ | imageformats/(lib)?qsvg""",
    re.VERBOSE,
)
UNUSED_FILES = re.compile(
    r"""Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs|WlShell|Test)
    | PySide6/(Qt/)?translations/ | opengl32sw\.dll
    | pyqtgraph/(colors/maps|icons/peegee)/
    | \.dist-info/(RECORD|direct_url\.json|uv_\w+\.json)""",
    re.VERBOSE,
)

# Linux's own libraries are left to the desktop, whose drivers and themes need their own versions
# of them. These are the ones that a desktop may lack.
LINUX_LIBRARIES = [
    *(f"libxcb-{part}.so*" for part in ("cursor", "icccm", "image", "keysyms", "render-util")),
    *("libxcb-shape.so*", "libxcb-util.so*", "libxcb-xkb.so*", "libxkbcommon*"),
    *("libbz2.so*", "libcrypto.so*", "libffi.so*", "libssl.so*"),
]


def needed(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if _is_needed(Path(entry[0]).as_posix())]


def _is_needed(name: str) -> bool:
    if plugin := re.fullmatch(r"PySide6/(?:Qt/)?plugins/(.*)", name):
        return bool(QT_PLUGINS.match(plugin[1]))
    return not UNUSED_FILES.search(name)
