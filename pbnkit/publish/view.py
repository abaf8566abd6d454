"""A record as people are shown it. `show`, the viewer and the sheets only lay this out.

Everything is plain text, with symbols for suits, and is empty where the record does not say.
"""

import re
from collections.abc import Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.formats.writer import Scored
from pbnkit.laws.outcome import final_tricks, result_in_words, score_of
from pbnkit.laws.play import tricks_in_deal
from pbnkit.laws.replay import Replay
from pbnkit.laws.rubber import is_rubber
from pbnkit.model.card_question import CASE_TAG, lesson_tags
from pbnkit.model.cards import STRAINS, SUITS, Card, Strain
from pbnkit.model.deal import HOLDING_TEXT, Deal, Hand
from pbnkit.model.record import ANSWER, MADE_BY, Record
from pbnkit.model.seats import SEATS, Seat, Vulnerable
from pbnkit.model.wording import signed
from pbnkit.publish.commentary import ShownComment, call_letters, placed
from pbnkit.publish.lesson_question import NO_QUESTION, CardChoice, question_of
from pbnkit.publish.movies.cues import is_movie
from pbnkit.publish.movies.narration import narration
from pbnkit.publish.prose import brief, day_in_words, joined, one_line
from pbnkit.publish.turns import ShownAuction, ShownPlay, bidding, tricks

_VULNERABLE = {
    Vulnerable.NONE: "None vul",
    Vulnerable.NS: "N-S vul",
    Vulnerable.EW: "E-W vul",
    Vulnerable.ALL: "Both vul",
}
_SCORINGS = {"IMP;Cross2": "Cross-IMPs", "IMP;Butler-2": "Butler IMPs"}  # as USEBIO's methods are read
_PAR_STRAIN = re.compile(r"(?<= [1-7])(?:[SHDC]|NT?)")

Grid = list[list[str]]  # the first row heads the columns


class SeatView(Struct, frozen=True):
    """One seat of the diagram."""

    seat: Seat
    word: str
    player: str
    vulnerable: bool
    suits: list[str]  # such as "A K 10 4", spades first; none for a hand that is not known
    points: int | None  # of a whole hand
    hidden: bool  # by the file's Hidden tag


class BoardView(Struct, frozen=True, kw_only=True):
    label: str  # the board's number, or whatever the file has for one
    title: str
    room: str
    event: str
    occasion: str  # teams, site, date and scoring
    dealer: Seat | None
    facts: list[str]  # dealer and vulnerability
    seats: list[SeatView]  # clockwise from North; none if there is neither a hand nor a name
    auction: ShownAuction
    declarer: Seat | None
    leader: Seat | None
    contract: str
    result: str
    brief_result: str
    play: ShownPlay
    claim: str  # how a play that stops early ended
    double_dummy: Grid
    par_score: str
    par_contracts: str
    traveller: Grid
    commentary: list[ShownComment]
    asked: str  # the seats whose hands a lesson's question shows
    question: str  # its last line asks, and any before it give the tricks so far
    asked_after: int | None  # so many cards
    choice: CardChoice | None
    answers: list[str]
    source: str
    made: str  # how the set that this board begins was dealt


def view_of(record: Record) -> BoardView:
    """The board without the hands that its file hides."""
    return concealed(whole_view(record))


def concealed(board: BoardView) -> BoardView:
    hidden = "".join([holder.seat for holder in board.seats if holder.hidden])
    if not hidden:
        return board
    seats = [replace(h, suits=["?"] * 4, points=None) if h.hidden else h for h in board.seats]
    return replace(board, seats=seats, facts=[*board.facts, f"{hidden} hidden"])


def hidden_seats(record: Record) -> str:
    """The letters of PBN's Hidden tag, or none if it holds anything but seats."""
    if not record.tags:
        return ""
    value = next((value for name, value in record.tags.items() if name.lower() == "hidden"), "").upper()
    return value if re.fullmatch("[NESW ,;]*", value) else ""


def whole_view(record: Record, scored: Scored | None = None) -> BoardView:
    replay = Replay(record)
    comments = [*record.header, *record.comments, *record.trailer]
    made = [one_line(comment.text) for comment in record.header if comment.says_how_made]
    letters: dict[int, str] = {}
    remarks: list[ShownComment] = []
    if comments and is_movie(record):
        remarks = [ShownComment(text) for text in narration(record)]
    elif comments:
        letters = call_letters(comments, len(record.calls))
        remarks = [each for each in placed(comments, replay, letters) if not each.text.startswith(MADE_BY)]
    answers: list[str] = []
    question = NO_QUESTION
    if remarks and any(remark.text.startswith(ANSWER) for remark in remarks):
        question = question_of(replay)
        remarks, answers = _apart(remarks, question.played)
        if case := one_line(lesson_tags(record).get(CASE_TAG)):
            answers[-1] += f"\nTopic: {case}."
    return BoardView(
        label=one_line(record.board),
        title=_title(record),
        room=_room(record),
        event=one_line(record.event),
        occasion=_occasion(record),
        dealer=record.dealer,
        facts=_facts(record),
        seats=_holders(record) if record.deal or record.players else [],
        auction=bidding(replay, question.caller, letters),
        declarer=record.declarer,
        leader=replay.leader,
        contract=result_in_words(record.contract, record.declarer, None),
        result=_result(record),
        brief_result=brief(record.contract, record.declarer, final_tricks(record)),
        play=tricks(replay),
        claim=_claim(replay),
        double_dummy=_double_dummy(record) if record.double_dummy else [],
        par_score=_points(record.par.score) if record.par else "",
        par_contracts=", ".join(map(_par_contract, record.par.contracts)) if record.par else "",
        traveller=_traveller(record, scored) if record.results else [],
        commentary=remarks,
        asked=question.seen,
        question=question.text,
        asked_after=question.played,
        choice=question.choice,
        answers=answers,
        source=one_line(record.source),
        made=" ".join(made),
    )


def _title(record: Record) -> str:
    if label := one_line(record.board):
        return f"Board {label}"
    return "Deal" if record.deal else ""


def _room(record: Record) -> str:
    room = one_line(record.room)
    if room.lower() in ("open", "closed"):
        return f"{room.capitalize()} room"
    return f"Room {room}" if room else ""


def _occasion(record: Record) -> str:
    teams = " v ".join(filter(None, [record.teams.home, record.teams.visitors])) if record.teams else ""
    scoring = _SCORINGS.get(record.scoring or "", record.scoring)
    return joined(teams, record.site, day_in_words(record.date), scoring)


def _facts(record: Record) -> list[str]:
    dealer = [f"Dealer {record.dealer.word}"] if record.dealer else []
    return [*dealer, _VULNERABLE[record.vulnerable]] if record.vulnerable else dealer


def holdings(hand: Hand, again: Sequence[Card] = (), none: str = "—") -> list[str]:
    """Each suit's ranks, such as `A K 10 4`, spades first. The cards in `again` are there twice."""
    suits = [_spaced(holding) or none for holding in hand.holdings]
    for suit in {card.suit for card in again} if again else ():
        cards = sorted((card for card in (*hand, *again) if card.suit is suit), reverse=True)
        suits[suit.number] = " ".join(card.pretty[1:] for card in cards)
    return suits


@cache
def _spaced(holding: int) -> str:
    return " ".join(HOLDING_TEXT[holding]).replace("T", "10")


def _holders(record: Record) -> list[SeatView]:
    hands, hidden = (record.deal or Deal()).hands, hidden_seats(record)
    holders = []
    for seat in SEATS:
        hand, partial = hands[seat.number], seat in record.partial
        none = "…" if partial else "—"  # an empty suit of a hand that is shown in part need not be a void
        count = len(hand) if hand is not None else 0
        suits = holdings(hand, record.repeated.get(seat, ()), none) if hand is not None and count else []
        points = hand.hcp if hand is not None and count == 13 and not partial else None
        player = one_line(record.players.get(seat))
        vulnerable = bool(record.vulnerable and record.vulnerable.covers(seat))
        holders.append(
            SeatView(seat, seat.word, player, vulnerable, suits, points, count > 0 and seat in hidden)
        )
    return holders


def _apart(remarks: list[ShownComment], played: int | None) -> tuple[list[ShownComment], list[str]]:
    """A lesson's commentary, and its answers. Remarks on cards still to come belong to the answer."""
    answers = [remark.text.removeprefix(ANSWER) for remark in remarks if remark.text.startswith(ANSWER)]
    commentary = []
    for remark in remarks:
        if remark.text.startswith(ANSWER):
            continue
        if played is not None and remark.cards > played:
            answers[-1] += f"\n{remark.place}: {remark.text}"
        else:
            commentary.append(remark)
    return commentary, answers


def _result(record: Record) -> str:
    if "play" in record.unfinished:
        contract = result_in_words(record.contract, record.declarer, None)
        so_far = result_in_words(None, None, record.tricks) if record.cards or record.tricks else ""
        return joined(contract, so_far and f"{so_far} so far")
    words = result_in_words(record.contract, record.declarer, record.tricks)
    if words and (record.adjusted or record.claimed):
        words += " (adjusted)" if record.adjusted else " (claimed)"
    # A duplicate score would be wrong for a deal of a rubber.
    score = record.score if is_rubber(record) else score_of(record)
    return joined(words, _points(score) if score else None)


def _claim(replay: Replay) -> str:
    record, total = replay.record, final_tricks(replay.record)
    left = tricks_in_deal(record) - len(replay.play.winners)
    if total is None or record.declarer is None or not left or record.adjusted:
        return ""
    words = f"{'Claim' if record.claimed else 'Play stops'}: declarer takes {total} in all"
    more = total - replay.play.won_by(record.declarer)
    if len(replay.play.winners) == len(record.cards) // 4 and not record.cards_by_seat and 0 <= more <= left:
        words += f", with {more or 'none'} of the last {left}"
    return words + "."


def _points(north_south: int) -> str:
    return f"N-S {north_south:+}" if north_south else "0"


def _par_contract(text: str) -> str:
    return _PAR_STRAIN.sub(lambda strain: Strain(strain[0]).symbol, one_line(text))


def _double_dummy(record: Record) -> Grid:
    strains = [*reversed(SUITS), STRAINS[-1]]
    rows = [
        [str(seat), *(str(tricks.get(strain, "?")) for strain in strains)]
        for seat in (Seat.N, Seat.S, Seat.E, Seat.W)
        if (tricks := record.double_dummy.get(seat))
    ]
    return [["", *(strain.symbol for strain in strains)], *rows] if rows else []


def _traveller(record: Record, scored: Scored | None) -> Grid:
    """Only the columns that hold something."""
    heads = ["N-S", "E-W", "Contract", "By", "Lead", "Tricks", "Score", "Award"]
    rows = [
        [
            joined(line.ns, line.ns_names),
            joined(line.ew, line.ew_names),
            brief(line.contract, None, line.tricks),
            str(line.declarer or ""),
            line.lead.pretty if line.lead else "",
            "" if line.tricks is None else str(line.tricks),
            signed(line.score),
            one_line(line.adjusted),
        ]
        for line in record.results
    ]
    columns: dict[str, Sequence[str]] = dict(zip(heads, zip(*rows, strict=True), strict=True))
    if scored:
        columns |= scored(record)
    filled = [(head, *cells) for head, cells in columns.items() if any(cells)]
    return [list(row) for row in zip(*filled, strict=True)]
