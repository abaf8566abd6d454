"""Damage that leaves the XML well formed, but keeps hands or results out of the records."""

from collections.abc import Iterator

from pbnkit.formats.usebio.elements import Element, enclosing, text_of
from pbnkit.model.wording import one_slip_from

# The elements that are read, by what holds them. USEBIO has many more, which are passed over.
_OF_THE_GAME = ("CONTRACT", "PLAYED_BY", "TRICKS", "LIN_DATA")
_SUITS = ("SPADES", "HEARTS", "DIAMONDS", "CLUBS")
_SINGLE = {
    "TRAVELLER_LINE": ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER", "LEAD", "SCORE", *_OF_THE_GAME),
    "HAND": ("DIRECTION", *_SUITS),
    "BOARD": ("BOARD_NUMBER",),
}
_PARTS_OF_BOARD = ("TRAVELLER_LINE", "HAND")
_BELONGS_IN = {
    **dict.fromkeys(_PARTS_OF_BOARD, "BOARD"),
    **dict.fromkeys(_OF_THE_GAME, "TRAVELLER_LINE"),
    **dict.fromkeys(_SUITS, "HAND"),
}


def damage(root: Element) -> Iterator[tuple[Element, str]]:
    """Each damaged element, and what is wrong with it."""
    astray = set()
    for element in root.iter(*_BELONGS_IN):
        holder, parent = _BELONGS_IN[str(element.tag)], element.getparent()
        if enclosing(element, holder) is None and parent is not None and parent not in astray:
            astray.add(parent)
            yield parent, f"{element.tag} stands in {parent.tag}, not in a {holder}, so it is not read"
    for board in root.iter("BOARD"):
        for child in board.iterchildren("*"):
            if child not in astray and (meant := _meant_for(child)):
                yield child, f"{child.tag} is not read; it may be meant for {meant}"
    for holder_element in root.iter(*_SINGLE):
        yield from _damage_in(holder_element, _SINGLE[str(holder_element.tag)])


def _meant_for(child: Element) -> str | None:
    """Whether this part of a board is a traveller line or a hand under another name."""
    if child.tag in _PARTS_OF_BOARD or child.find(".//TRAVELLER_LINE") is not None:
        return None
    if child.find("SCORE") is not None:
        return "TRAVELLER_LINE"
    if child.find("DIRECTION") is not None or child.find("HAND") is not None:
        return "HAND"
    return _misspelt(str(child.tag), _PARTS_OF_BOARD)


def _damage_in(holder: Element, names: tuple[str, ...]) -> Iterator[tuple[Element, str]]:
    children = list(holder.iterchildren("*"))
    present, seen = {child.tag for child in children}, set()
    missing = tuple(name for name in names if name not in present)
    for child in children:
        if child.tag in seen and child.tag in names:
            yield child, f"{child.tag} stands twice in this {holder.tag}, and only the first is read"
        elif child.tag not in names and (meant := _misspelt(str(child.tag), missing)):
            yield child, f"{child.tag} is not read; it may be meant for {meant}"
        seen.add(child.tag)
    if any((text or "").strip() for text in (holder.text, *(child.tail for child in children))):
        yield holder, f"This {holder.tag} has text outside its elements, which is not read"
    if holder.tag == "BOARD" and len(children) > 0 and not text_of(holder, "BOARD_NUMBER"):
        yield holder, "This BOARD has no BOARD_NUMBER, so its vulnerability is not known"


def _misspelt(name: str, missing: tuple[str, ...]) -> str | None:
    is_real = name.endswith(("_TEAM_NUMBER", "_PAIR_NUMBER", "_PLAYER_NUMBER"))  # and close to those read
    return None if is_real else next(iter(one_slip_from(name.upper(), missing)), None)
