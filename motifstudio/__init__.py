"""Motif Studio: sequence motifs and their models, explained in bits.

    import motifstudio as ms

    promoters = ms.read("promoters.fa")
    found = ms.discover(promoters, motifs=1)
    ms.scan(found.motifs, promoters).table()
    ms.logo(found.motifs[0]).save("motif.svg")

Every analysis is a function. It takes paths, lists of sequences, Biopython objects and earlier
results, with its settings as keywords. Nothing is imported until it is used.
"""


def __getattr__(name: str):  # type: ignore[no-untyped-def]  # Naming Any would import typing.
    from importlib.util import find_spec

    if name == "__version__":
        from importlib.metadata import version

        return version(__name__)
    if name == "__all__":
        from motifstudio.api import public_names

        return public_names()
    # `from motifstudio import cli` also asks here first, and must not wait for the interface.
    if name.isidentifier() and not name.startswith("_") and not find_spec(f"{__name__}.{name}"):
        from motifstudio.api import public

        if found := public(name):
            return globals().setdefault(name, found)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*{*globals(), *__getattr__("__all__"), "__version__"}]
