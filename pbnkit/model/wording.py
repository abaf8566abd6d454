"""Counts, scores and users' text, as messages and pages give them."""

from collections.abc import Iterable
from functools import lru_cache

_LONGEST_NAME = 40  # characters that are compared
_STROKED = str.maketrans("łøđħı", "lodhi")  # these have no accent to take off


def counted(count: int, noun: str) -> str:
    """`1 record`, `2,000 records`."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def in_a_list(words: Iterable[str], joint: str) -> str:
    """`1H`, `1H or 1S`, `1D, 1H or 1S`."""
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name that this word is most likely a slip for."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:_LONGEST_NAME], known, 1)), None)


@lru_cache(maxsize=1024)
def one_slip_from(word: str, known: tuple[str, ...]) -> list[str]:
    """The known names that a slip of the pen would turn into this word, likeliest first."""
    from difflib import get_close_matches

    return get_close_matches(word, [name for name in known if abs(len(name) - len(word)) < 2], cutoff=0.75)


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    """A hint for a word that is not known."""
    near = nearest(word, known)
    return f"did you mean {near}?" if near else otherwise


def signed(figure: float | None) -> str:
    """`+420`, `-1.50` or `0`. Empty if it is not known."""
    if figure is None:
        return ""
    if figure == 0:
        return "0"
    return f"{figure:+}" if isinstance(figure, int) else f"{figure:+.2f}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def folded(name: str) -> str:
    """Without case or accents."""
    from unicodedata import combining, normalize

    return "".join(c for c in normalize("NFKD", name.casefold().translate(_STROKED)) if not combining(c))


def printable(text: str) -> str:
    """A file's text must not move the cursor or change the colours."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)


def encodable(text: str) -> str:
    """With `?` for what UTF-8 cannot hold, as in an argument or a file's name that is in another encoding."""
    return text.encode(errors="replace").decode()


def for_notebook(lines: Iterable[str]) -> str:
    """In a `pre`, the columns stay in line and no text between dollar signs is set as mathematics."""
    from html import escape

    diagram = escape("\n".join(lines))
    return f'<pre style="white-space:pre-wrap">{diagram}</pre>'
