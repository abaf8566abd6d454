"""Writing LIN: a line for each board, under a vugraph header where there is an event or a match."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.formats.comment_forms import without_names
from pbnkit.formats.lin.board_line import LINE_FIELDS, BoardLine
from pbnkit.formats.lin.commands import BREAK
from pbnkit.formats.lin.match import SCORINGS, TAG_PLACES, Facts, Vugraph, is_header
from pbnkit.formats.summaries import count_listed
from pbnkit.formats.writer import Writer, is_only_text
from pbnkit.model.record import Comment, Record, Teams
from pbnkit.model.seats import Seat

_MOST_BOARDS = 256  # under one header, since it must be written before them
_FORMS = {name: letter for letter, name in SCORINGS.items()}
_BREAK = "{}|{}|".format(*BREAK)
_NAMES_LEFT_OUT = "Names in a LIN header were left out, for seats that are empty on all its boards"
_RESULTS_LEFT_OUT = "A list of results no longer fits its boards, so results that only it gave were left out"

Above = tuple[tuple[str | None, str, str], ...]  # a file's own header: command, value and text


class WrittenBoard(Struct, frozen=True):
    text: str
    above: Above = ()
    facts: Facts | None = None  # None for text that is no board
    number: int | None = None
    closed: bool = False
    summary: str | None = None
    seated: tuple[Seat, ...] = ()
    stands_alone: bool = False

    @property
    def starts_match(self) -> bool:
        return any(command in ("vg", "rs") for command, _, _ in self.above)


class LinWriter(Writer[WrittenBoard]):
    holds = LINE_FIELDS.union("header event room teams partial scoring summary tags trailer".split())

    def piece(self, record: Record) -> WrittenBoard:
        line = BoardLine(record)
        if is_only_text(record):
            # Any header among the text holds for the boards after it.
            headers = [text for text in record.trailer if text.form in ("vg", "rs")]
            above: Above = tuple((text.form, text.text, "") for text in headers)
            board = WrittenBoard(line.comments(record.trailer).removesuffix("\n") + "\n", above)
        else:
            above = tuple((text.form, text.text, line.comments([text])) for text in record.header)
            text = line.text + line.comments(record.trailer)
            board = WrittenBoard(
                text.removesuffix("\n") + "\n",
                above,
                facts := _facts(record, line),
                line.number,
                line.closed,
                line.name(line.summary) or None,
                tuple(record.players),
                line.stands_alone,
            )
            if not line.gives_contract() and line.replay.auction.contract:
                line.lost.add("a stated contract or declarer that the auction contradicts")
            if board.number and not record.room and Vugraph(facts).has_rooms:
                line.lost.add("a match with no rooms, so the open room was written")
            self.lose(record, also=list(_not_held(record, line, board)))
        self.lost.update(line.lost)
        return board

    def document(self, pieces: Iterable[WrittenBoard]) -> Iterator[str]:
        match, last = Vugraph(), None
        for group in _matches(pieces):
            above, match = _above(self._with_true_names(group), match)
            lists = [value.split(",") for command, value, _ in group[0].above if command == "rs"]
            if lists and count_listed(lists[-1]) > count_listed(match.results):
                self._warn(_RESULTS_LEFT_OUT)
            texts = []
            for board in group:
                if board is not group[0]:
                    above = "".join([text for _, _, text in board.above])
                own_start = not above or above.startswith("vg|")
                if last and not (last.stands_alone and board.stands_alone and own_start):
                    texts.append(_BREAK)
                texts += [above, board.text]
                last = board
            yield "".join(texts)

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _with_true_names(self, group: list[WrittenBoard]) -> list[WrittenBoard]:
        """A header's names go to its boards, so a seat that it names and they all lack was emptied since."""
        rooms = {board.closed for board in group}
        match = Vugraph()
        for command, value, _ in group[0].above:
            if command == "pn" and is_header(command, value):
                match = match.after(command, value)
        emptied = {seat for closed in rooms for seat in match.players(closed)}
        emptied.difference_update(*[board.seated for board in group])
        if not emptied:
            return group
        self._warn(_NAMES_LEFT_OUT)
        return [replace(board, above=_unlisted(board.above, emptied)) for board in group]


def _unlisted(above: Above, seats: set[Seat]) -> Above:
    parts = []
    for command, value, text in above:
        listed = without_names(Comment(value, form=command), seats).text
        parts.append(
            (command, listed, text if listed == value else f"{text[:2]}|{listed.replace('|', '/')}|")
        )
    return tuple(parts)


def _above(group: list[WrittenBoard], match: Vugraph) -> tuple[str, Vugraph]:
    """The text above these boards, and the match after it. Their own header stays if it is still true."""
    first = group[0]
    for command, value, _ in first.above:
        if command in ("vg", "rs"):
            match = match.after(command, value)
    if all(_fits(board, match, first.starts_match) for board in group):
        return "".join([text for _, _, text in first.above]), match
    header = _header(group)
    above = [text for command, _, text in first.above if command not in ("vg", "rs")]
    place = sum(command == "text" for command, _, _ in first.above[:1])
    above[place:place] = [f"{command}|{value}|" for command, value in header]
    for command, value in header:
        match = match.after(command, value)
    return "".join(above), match


def _facts(record: Record, line: BoardLine) -> Facts:
    def name(text: str | None) -> str | None:
        return " ".join(line.name(text).split()) or None

    home, visitors = (name(record.teams.home), name(record.teams.visitors)) if record.teams else (None, None)
    teams = Teams(home, visitors) if home or visitors else None
    is_match = teams or record.room or any(text.form == "vg" for text in record.header)
    scoring = record.scoring if is_match and record.scoring in SCORINGS.values() else None
    tags = [(tag, value) for tag in TAG_PLACES if (value := name(record.tags.get(tag))) and value != "0"]
    return Facts(name(record.event), teams, scoring, tuple(tags))


def _not_held(record: Record, line: BoardLine, board: WrittenBoard) -> Iterator[str]:
    facts = board.facts or Facts()
    if record.scoring != facts.scoring:
        yield "scoring"
    if not board.number or not (line.closed or (record.room == "Open" and (facts.teams or facts.scoring))):
        yield "room"
    if not board.number:
        yield "summary"
    if not line.holds_contract():
        yield "contract"
    if any(value.strip("?") and name not in TAG_PLACES for name, value in record.tags.items()):
        yield "tags"
    if not line.movie:
        yield "partial"
        in_start = line.start and record.contract and not record.contract.level
        if record.leader and record.leader.after(-1) != record.declarer and not in_start:
            yield "leader"


def _matches(boards: Iterable[WrittenBoard]) -> Iterator[list[WrittenBoard]]:
    """Runs of boards that one header can describe."""
    group: list[WrittenBoard] = []
    slots: dict[tuple[int | None, bool], str | None] = {}
    for board in boards:
        slot = board.number, board.closed
        if group and (
            board.starts_match
            or board.facts != group[0].facts
            or len(group) == 2 * _MOST_BOARDS
            or slots.get(slot, board.summary) != board.summary
            or abs((board.number or 0) - (group[0].number or 0)) >= _MOST_BOARDS
        ):
            yield group
            group, slots = [], {}
        group.append(board)
        if board.number:
            slots[slot] = board.summary
    if group:
        yield group


def _fits(board: WrittenBoard, match: Vugraph, own_header: bool) -> bool:
    if board.facts is None:
        return True
    facts = match.facts
    in_range = own_header or not board.number or facts == Facts() or match.first <= board.number <= match.last
    listed = not board.number or match.summary(board.number, board.closed) == board.summary
    return facts == board.facts and listed and in_range


def _header(group: list[WrittenBoard]) -> list[tuple[str, str]]:
    facts = group[0].facts or Facts()
    numbers = [board.number for board in group if board.number] or [1]
    first, last, teams = min(numbers), max(numbers), facts.teams or Teams()
    form = _FORMS.get(facts.scoring or "", "" if facts.teams else "P")
    home, visitors = teams.home or "", teams.visitors or ""
    fields = [facts.event or "", "", form, str(first), str(last), home, "0", visitors, "0"]
    for name, value in facts.tags:
        fields[TAG_PLACES[name]] = value
    slots = [""] * 2 * (last - first + 1)
    for board in group:
        if board.number and board.summary:
            slots[2 * (board.number - first) + board.closed] = board.summary
    header = [("vg", ",".join(fields))]
    if any(slots):
        header.append(("rs", ",".join(slots)))
    return header
