"""Files to core types and back."""

import warnings


def ignore_biopython_warnings() -> None:
    """They are for programmers. What a user must know about a file is in its notices."""
    from Bio import BiopythonWarning

    warnings.simplefilter("ignore", BiopythonWarning)
    warnings.filterwarnings("ignore", module=r"Bio(\.|$)")
