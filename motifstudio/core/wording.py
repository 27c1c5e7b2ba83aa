"""Numbers and quotations as they stand in sentences for the user."""

import math
from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "line"), counted(1200, "line")
    ('1 line', '1,200 lines')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str, limit: int = 40) -> str:
    """Some of the user's text, short enough and plain enough for a one-line message."""
    shown = text if len(text) <= limit else text[:limit] + "…"
    return f"“{printable(shown)}”"


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def some_of(texts: Sequence[str], total: int) -> str:
    """
    >>> some_of(["a", "b", "c", "d"], 9)
    '“a”, “b”, “c” and 6 more'
    """
    shown = ", ".join(map(quoted, texts[:3]))
    return f"{shown} and {total - 3:,} more" if total > 3 else shown


def number(value: float, decimals: int = 1) -> str:
    return f"{value:z,.{decimals}f}".replace("-", "−")


def whole_bits(value: float) -> str:
    """
    >>> whole_bits(1.2), whole_bits(1234.4)
    ('1 bit', '1,234 bits')
    """
    return counted(round(value), "bit")


def signed(value: float, decimals: int = 1) -> str:
    """
    >>> signed(13.24), signed(-10.7), signed(-0.01)
    ('+13.2', '−10.7', '+0.0')
    """
    return f"{value:+z,.{decimals}f}".replace("-", "−")


def probability(value: float) -> str:
    """Never 0.00 for a small probability, nor 1.00 for one that leaves room for doubt.

    >>> [probability(p) for p in (0.85, 0.0032, 2.5e-7, 0, 0.9971, 0.99999)]
    ['0.85', '0.0032', '2.5e−7', '0', '0.997', '>0.999']
    """
    if value in (0, 1):
        return str(int(value))
    if value < 1e-4:
        return f"{value:.1e}".replace("e-0", "e-").replace("-", "−")
    if value < 0.1:
        return f"{value:.{1 - math.floor(math.log10(value))}f}"
    if value > 0.999:
        return ">0.999"
    return f"{value:.3f}" if value > 0.99 else f"{value:.2f}"


def span(positions: range) -> str:
    """A zero-based range as people count it.

    >>> span(range(1269, 1298)), span(range(4, 5))
    ('1,270–1,298', '5')
    """
    first = f"{positions.start + 1:,}"
    return first if len(positions) == 1 else f"{first}–{positions.stop:,}"


def about(count: float) -> str:
    """An expected number of things.

    >>> [about(count) for count in (0, 0.01, 2.34, 1234.5)]
    ['none', 'under 0.1', 'about 2.3', 'about 1,234']
    """
    if count < 0.05:
        return "under 0.1" if count else "none"
    return f"about {count:,.{int(count < 9.95)}f}"


def cutoff(p_value: float) -> str:
    """A threshold, written as it would be typed."""
    return f"{p_value:.3g}".replace("e-0", "e-")


def e_value(count: float) -> str:
    return probability(count) if count < 0.95 else number(count, int(count < 9.95))


def one_in(chance: float) -> str:
    """
    >>> one_in(0.0039), one_in(3e-14)
    ('260', '10^14')
    """
    return (
        f"{float(f'{1 / chance:.2g}'):,.0f}" if chance > 1e-9 else f"10^{-math.log10(chance):.0f}"
    )
