"""BBO handviewer links, one to a line. A link holds its board, and is never fetched."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

from msgspec.structs import replace

from pbnkit.formats.cutting import cut_into_lines
from pbnkit.formats.lin import reader
from pbnkit.formats.lin.lines import Line
from pbnkit.formats.lin.match import Match
from pbnkit.formats.lin.writer import NEVER_HELD
from pbnkit.formats.reading import Chunk, Parsed
from pbnkit.formats.writing import Unwritable, Writer
from pbnkit.model.finding import Fault
from pbnkit.model.record import Record

_VIEWER = "https://www.bridgebase.com/tools/handviewer.html?lin="
_QUERY = re.compile(r"(?i)(?:https?://|www\.|handviewer\.html(?=\?))[^\s?]*+\??(.*)")
_LOST = [*NEVER_HELD, "header", "trailer", "event", "teams", "scoring", "summary", "tags", "partial"]

split = cut_into_lines


def parse(chunk: Chunk) -> Iterator[Parsed]:
    for line, text in enumerate(chunk.text.split("\n"), chunk.line):
        link = _QUERY.search(text)
        if link and (lin := _lin_of(link[1].strip().rstrip('>"'))):
            for parsed in reader.parse(Chunk(lin.replace("\n", " ").replace("\r", " "), context=Match())):
                yield replace(parsed, line=line)
        elif link:
            why = (
                "This link holds no cards, and links are never fetched; save the hand from BBO as a LIN file"
            )
            yield Parsed(None, [Fault("syntax", why)], line, text)
        elif text.strip() and not text.startswith("[InternetShortcut]"):
            yield Parsed(
                None,
                [Fault("stray-text", "This line is no link, and was passed over", severity="warning")],
                line,
                text,
            )


def _lin_of(query: str) -> str:
    if "%20" not in query and " " not in query:
        query = query.replace("+", " ")
    pairs = (part.partition("=") for part in re.split(r"&(?:amp;)?(?=\w++=)", query))
    given = {name.lower(): _decoded(value) for name, _, value in pairs}
    if "lin" in given or not given.keys() & set("nesw"):
        return given.get("lin", "").strip()
    given = {name: value.replace("|", "/") for name, value in given.items()}
    digit = "swne".find(given.get("d", "n").lower()[:1] or "n") + 1 or 3
    parts = [f"pn|{','.join(given.get(seat + 'n', '').replace(',', ' ') for seat in 'swne')}|"]
    parts.append(f"md|{digit}{','.join(given.get(seat, '') for seat in 'swne')}|")
    parts += [f"ah|Board {given['b']}|"] if given.get("b") else []
    parts += [f"sv|{given['v']}|"] if "v" in given else []
    for name, command in (("a", "mb"), ("p", "pc")):
        for explanation, comment, moves in re.findall(
            r"\(([^()]*+)\)|\{([^{}]*+)\}|([^({]++|.)", given.get(name, "")
        ):
            parts.append(
                f"an|{explanation}|"
                if explanation
                else f"nt|{comment}|"
                if comment
                else f"{command}|{moves}|"
            )
    return "".join(parts) + (f"mc|{given['c']}|" if given.get("c") else "")


def _decoded(value: str) -> str:
    try:
        return unquote(value, errors="strict")
    except UnicodeError:
        return unquote(value, "latin-1")


class LinkWriter(Writer[str]):
    def piece(self, record: Record) -> str:
        if record.deal is None:
            raise Unwritable("a link needs a deal")
        line = Line(replace(record, summary=None, room=None))
        self.lose(record, [*_LOST, "room"] + ["contract"] * (not line.gives_contract()))
        self.lost.update(line.lost)
        return _VIEWER + quote(re.sub(r"^qx\|o[0-9]+\|", "", line.text), safe="", errors="replace") + "\n"

    def document(self, pieces: Iterable[str]) -> Iterator[str]:
        return iter(pieces)
