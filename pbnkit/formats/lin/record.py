"""From one board's pairs to its record. A command that has no field is kept among the comments."""

from collections.abc import Callable

from pbnkit.formats.lin.boards import BOOKMARK, board_named
from pbnkit.formats.lin.commands import (
    BREAK,
    CALL_RUN,
    CARD_RUN,
    DAMAGE,
    DOUBT,
    KNOWN,
    MOVIE,
    SPACER,
    TEXT,
    Pair,
    with_blanks,
)
from pbnkit.formats.lin.deals import Drawn, draw, with_dealer_of
from pbnkit.formats.lin.match import Vugraph, is_header
from pbnkit.formats.lin.play_start import PlayStart, read_start
from pbnkit.formats.lin.typos import lone_bare_suit, misspelt, odd_deal, unread_result
from pbnkit.formats.lin.unpacking import CALLS, KEPT, needs_unpacking, unpacked
from pbnkit.formats.reader import MOST_FAULTS
from pbnkit.formats.strays import stray_deal
from pbnkit.laws.auction import Auction
from pbnkit.model.calls import Call
from pbnkit.model.cards import CARDS, RANKS, Card
from pbnkit.model.fields import amended, trusted
from pbnkit.model.finding import Fault
from pbnkit.model.frozen import EMPTY
from pbnkit.model.lookup import looked_up
from pbnkit.model.record import Comment, Note, Record
from pbnkit.model.seats import Seat, Vulnerable

_LETTERS = {"NS": ["n", "s"], "EW": ["e", "w"], "All": ["b"], "None": ["o", "0", "-", ""]}
VULNERABLE = {letter: Vulnerable(name) for name, letters in _LETTERS.items() for letter in letters}
_CLAIMS = {spelt: tricks for tricks in range(14) for spelt in (str(tricks), f"{tricks:02}")}
# By a character's code. The two add up to a card's number.
_SUIT_STARTS = [13 * "SHDC".find(chr(code).upper()) for code in range(128)]
_RANK_NUMBERS = [RANKS.find(chr(code)) for code in range(128)]
_NO_CLAIM = "-1"  # RealBridge's, on a board that was not played
_NOTHING_DRAWN = Drawn()
_NO_START = PlayStart()
_PUNCTUATION = frozenset(["pg", "st", "rh"])

_record = trusted(Record)
_note = trusted(Note)
_comment = trusted(Comment)


def read_board(pairs: list[Pair], text: str, match: Vugraph) -> "BoardReader":
    """The pairs are from this text, and `match` is as it stands at this board."""
    commands = [command for command, _, _ in pairs]
    movie = not MOVIE.isdisjoint(commands)
    staged = movie and sum(map(MOVIE.__contains__, commands)) > 1
    reader = BoardReader(match, movie, staged, commands.count("md") > 1)
    packed = needs_unpacking(commands)
    reader.read(unpacked(with_blanks(pairs, text) if movie else pairs) if packed else pairs)
    if packed and not (movie or reader.faults) and (offset := lone_bare_suit(pairs)):
        reader.doubt("This card has no rank, so the lowest of its suit was taken", offset)
    return reader


class BoardReader:
    """What a board's pairs have said. Its faults are at their offsets among the pairs."""

    def __init__(self, match: Vugraph, movie: bool, staged: bool, keeps_drawing: bool) -> None:
        self.match, self.movie, self.keeps_drawing = match, movie, keeps_drawing
        self.staged = staged  # surely a movie; a single command of a movie's may be a slip for another
        self.calls: list[Call] = []
        self.cards: list[Card] = []
        self.notes: list[Note] = []
        self.header: list[Comment] = []
        self.comments: list[Comment] = []
        self.faults: list[Fault] = []
        self.drawn = _NOTHING_DRAWN
        self.dealt = self.begun = self.closed = False
        self.names: str | None = None
        self.number: int | None = None  # in the `qx`
        self.board: str | None = None  # in the heading
        self.vulnerable: Vulnerable | None = None
        self.leader: Seat | None = None
        self.claim: int | None = None
        self.start: PlayStart | None = None

    def read(self, pairs: list[Pair]) -> None:
        """Each of `_TAKERS` says whether the record's fields now hold all that its pair says."""
        punctuation = () if self.movie else _PUNCTUATION
        unsuspected = KNOWN if self.staged else ("nt",)  # these may hold any value
        for command, value, offset in pairs:
            if command in punctuation and not value.strip():
                continue
            take = _TAKERS.get(command)
            if not (take and take(self, command, value, offset)):
                self._keep(command, value)
                if command not in unsuspected:
                    self._check_kept(command, value, offset)

    def _calls(self, _: str, run: str, offset: int) -> bool:
        self.calls += looked_up(CALLS, run.removesuffix("!").split("|mb|"))
        if run.endswith("!"):
            self.notes.append(_note("auction", len(self.calls) - 1, True))
        return True

    def _cards(self, _: str, run: str, offset: int) -> bool:
        self.cards += _cards_in(run)
        return True

    def _heading(self, _: str, value: str, offset: int) -> bool:
        if self.board is not None:
            return False
        self.board = board_named(value)
        return not self.movie and value == f"Board {self.board}"

    def _names(self, command: str, value: str, offset: int) -> bool:
        if is_header(command, value):
            return self._above(command, value, offset)
        if self.names is not None:
            return False
        self.names, self.begun = value, True
        if "," not in value:
            self._check_kept(command, value, offset)
        return value.count(",") < 4 or not any(value.split(",")[4:])

    def _bookmark(self, _: str, value: str, offset: int) -> bool:
        numbered = self.number is None and BOOKMARK.match(value)
        if not numbered or self.match.is_page(value, self.movie):
            return False
        self.closed, self.number, self.begun = numbered[1] in "cC", int(numbered[2]), True
        return not self.movie and value.lower() == f"{numbered[1].lower()}{self.number}"

    def _claim(self, _: str, value: str, offset: int) -> bool:
        text = value.strip()
        if text in _CLAIMS:
            self.claim = _CLAIMS[text]
            return True
        if not text:
            self.doubt("The claim has no number of tricks", offset)
        elif text != _NO_CLAIM:
            self._fault("A claim is declarer's total of tricks, from 0 to 13", offset)
        return False

    def _leader(self, _: str, value: str, offset: int) -> bool:
        if not self.cards:
            self.leader = Seat._missing_(value)
        return False

    def _mark(self, command: str, value: str, offset: int) -> bool:
        return (command, value) in (BREAK, SPACER)

    def _report(self, command: str, message: str, offset: int) -> bool:
        (self.doubt if command == DOUBT else self._fault)(message, offset)
        return True

    def _deal(self, _: str, value: str, offset: int) -> bool:
        try:
            self.drawn = draw(value, self.drawn)
            whole = not (self.keeps_drawing or self.drawn.small_cards)
            if not (self.movie or self.keeps_drawing) and (why := odd_deal(value)):
                self.doubt(why, offset)
        except ValueError as cause:
            self._fault(f"The deal cannot be read: {cause}", offset)
            self.drawn = with_dealer_of(value, self.drawn)
            whole = False
        self.dealt = True
        return whole

    def _vulnerable(self, _: str, value: str, offset: int) -> bool:
        """To BBO, whatever it does not know is love all."""
        vulnerable = VULNERABLE.get(value.strip().lower()) or Vulnerable._missing_(value)
        if vulnerable is None:
            self.doubt(f"{value.strip()[:20]} is no vulnerability, so love all was taken", offset)
            vulnerable = Vulnerable.NONE
        if self.vulnerable is None:
            self.vulnerable = vulnerable
            return True
        if vulnerable is not self.vulnerable and not self.staged:
            self.doubt("The vulnerability is given twice, differently; the first counts", offset)
        return vulnerable is self.vulnerable and not self.movie

    def _start(self, _: str, value: str, offset: int) -> bool:
        """Other values of `dt` only choose the hands to show."""
        start = read_start(value)
        if start is None and value.strip()[:1] in ("p", "P") and value.strip()[1:]:
            given = value.strip()[1:20]
            self._fault(f"{given} is neither a contract and declarer nor a leader and trumps", offset)
        if start is None or self.start:
            return False
        self.start = start
        return True

    def _above(self, command: str, value: str, offset: int) -> bool:
        if command == TEXT and len(self.faults) < MOST_FAULTS and (stray := stray_deal(value)):
            self.faults.append(amended(stray, at=("offset", offset + stray.at[1])))
        if command == "rs" and (unread := unread_result(value)):
            self.doubt(f"{unread[0][:20]} in the list of results cannot be read", offset + unread[1])
        under_way = self.begun or self.dealt or self.comments or self.calls or self.cards
        if under_way and not is_header(command, value):
            return False
        self.header.append(_comment(value, form=command))
        return True

    def _explanation(self, _: str, text: str, offset: int) -> bool:
        if not self.calls:
            return False
        last, index = self.notes[-1] if self.notes else None, len(self.calls) - 1
        if last and last.index == index and last.text is None and text:
            self.notes[-1] = amended(last, text=text)
        elif text:
            self.notes.append(_note("auction", index, text=text))
        return True

    def _keep(self, command: str, value: str) -> None:
        after, index = "Deal" if self.dealt or (self.movie and self.vulnerable) else None, None
        if self.claim is not None:
            after = "Result"
        elif self.cards or self.calls:
            after, index = "card" if self.cards else "call", len(self.cards or self.calls) - 1
        form = None if command == "nt" and value.strip() else command.removeprefix(KEPT)
        self.comments.append(_comment(value, after, index, form))

    def _check_kept(self, command: str, value: str, offset: int) -> None:
        """Report a pair that is only kept, where it seems meant to be part of the game."""
        if self.faults and self.faults[-1].at[1] >= offset - 3:
            return
        if command in (KEPT + "mb", KEPT + "pc") and not value and not self.staged:
            self._fault(
                f"A {'call' if command == KEPT + 'mb' else 'card'} is missing here; add it",
                offset,
            )
        elif command == "qx" and self.match.results and self.number is None and not self.movie:
            self.doubt("This is no room and board, so the list of results is not applied", offset)
        elif why := misspelt(command, value, self.staged):
            report = self.doubt if command in KNOWN else self._fault
            report(why, offset)

    def doubt(self, message: str, offset: int) -> None:
        if len(self.faults) < MOST_FAULTS:
            self.faults.append(Fault("unread-command", message, ("offset", offset), "warning"))

    def _fault(self, message: str, offset: int) -> None:
        if len(self.faults) < MOST_FAULTS:
            self.faults.append(Fault("syntax", message, ("offset", offset)))

    def record(self, auction: Auction) -> Record:
        """With the contract that `dt` or the auction gives. The play or the list may add more."""
        match, drawn, deal, number = self.match, self.drawn, self.drawn.deal, self.number
        board = self.board or (None if number is None else str(number))
        played = self.calls or self.cards or self.claim is not None
        if not (self.dealt or board or played or self.vulnerable or self.names or self.start):
            return _record(trailer=(*self.header, *self.comments))
        if number is not None and board != str(number) and not any(map(_is_bookmark, self.comments)):
            self.comments.insert(0, _comment(f"{'c' if self.closed else 'o'}{number}", form="qx"))
        facts, room = match.facts, None
        if self.closed or (number is not None and match.has_rooms):
            room = "Closed" if self.closed else "Open"
        start = self.start or _NO_START
        return _record(
            header=tuple(self.header),
            event=facts.event,
            board=board,
            room=room,
            teams=facts.teams,
            players=match.players(self.closed),
            dealer=drawn.dealer,
            vulnerable=self.vulnerable,
            deal=deal,
            partial=()
            if deal is None or deal.is_full
            else drawn.partly_shown(self.movie, self.keeps_drawing),
            repeated=drawn.repeated if drawn.twice else EMPTY,
            scoring=facts.scoring,
            calls=tuple(self.calls),
            leader=self.leader or start.leader,
            cards=tuple(self.cards),
            contract=start.contract or auction.contract,
            declarer=start.declarer or auction.declarer,
            tricks=self.claim,
            claimed=self.claim is not None,
            summary=match.summary(number, self.closed) if match.results else None,
            notes=tuple(self.notes),
            comments=tuple(self.comments),
            tags=dict(facts.tags) if facts.tags else EMPTY,
        )


_TAKERS: dict[str, Callable[[BoardReader, str, str, int], bool]] = {
    **dict.fromkeys([CALL_RUN, "mb"], BoardReader._calls),
    **dict.fromkeys([CARD_RUN, "pc"], BoardReader._cards),
    **dict.fromkeys(["vg", "rs", "pw", "mp", "bn", TEXT], BoardReader._above),
    **dict.fromkeys([DAMAGE, DOUBT], BoardReader._report),
    "ah": BoardReader._heading,
    "an": BoardReader._explanation,
    "dt": BoardReader._start,
    "mc": BoardReader._claim,
    "md": BoardReader._deal,
    "pn": BoardReader._names,
    "qx": BoardReader._bookmark,
    "sv": BoardReader._vulnerable,
    "wt": BoardReader._leader,
    "xx": BoardReader._mark,
}


def _cards_in(run: str) -> list[Card]:
    codes = run.encode().replace(b"pc|", b"").translate(None, b"|pg\n")  # a suit and a rank for each
    cards = []
    for at in range(0, len(codes), 2):
        cards.append(CARDS[_SUIT_STARTS[codes[at]] + _RANK_NUMBERS[codes[at + 1]]])
    return cards


def _is_bookmark(comment: Comment) -> bool:
    return comment.form == "qx" and bool(BOOKMARK.match(comment.text))
