"""`motifstudio compile-kernels`, which the window runs so that it need not stall."""

from motifstudio.analyses.common import warm_up
from motifstudio.core.progress import Progress


def compile_kernels(*groups: warm_up.Group) -> None:
    """Fill the cache of compiled kernels ahead of the first analysis.

    Parameters
    ----------
    groups
        Only these, in place of all.
    """
    for group in groups or warm_up.EXERCISES:
        warm_up.compile_once(group, Progress())
