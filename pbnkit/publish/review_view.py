"""A player's review in words, for the page and the terminal to lay out."""

from msgspec import Struct

from pbnkit.model.lost_tricks import STAGES
from pbnkit.model.wording import counted, in_a_list, signed
from pbnkit.publish.prose import brief, day_in_words, joined, one_line
from pbnkit.scoring.review import Review, ReviewedBoard, Slip

_STAGES = {"lead": "On lead", "defence": "In defence", "declarer": "As declarer"}
_ORDERS = {"percent": "by matchpoints", "imps": "by IMPs", "against_par": "against par"}
_ROLES = {"declarer": "Declarer", "dummy": "Dummy", "leader": "On lead", "defender": "Defender", None: ""}
_WHOSE = {"player": "your", "partner": "partner's", "pair": "your side's"}
_CAUTION = "This is all double dummy, so a card that cost may still have been the best try at the table."


class Loss(Struct, frozen=True):
    """What became of some tricks."""

    words: str
    cards: int  # how many had been played by then
    is_own: bool = False


class ReviewRow(Struct, frozen=True):
    label: str
    occasion: str  # where the boards are of several
    result: str
    role: str
    score: str
    worth: str
    par: str
    against_par: str
    bidding: str
    play: str
    losses: list[Loss]
    remark: str

    @property
    def opens_at(self) -> int:
        """At the first of the player's own cards that cost, or else at whatever else did."""
        return next((loss.cards for loss in sorted(self.losses, key=lambda loss: not loss.is_own)), 0)


class StageTotal(Struct, frozen=True):
    name: str
    lost: int
    chances: str
    partners: int


class ReviewView(Struct, frozen=True):
    title: str
    figures: str
    stages: list[StageTotal]
    totals: list[str]
    order: str
    rows: list[ReviewRow]
    remarks: list[str]


def review_view(review: Review) -> ReviewView:
    several = len({(board.event, board.date) for board in review.boards}) > 1
    figures = joined(counted(len(review.boards), "board"), _worth(review, "percent"), _worth(review, "imps"))
    stages = [
        StageTotal(
            _STAGES[stage],
            review.lost_tricks[stage],
            counted(review.chances[stage], "board"),
            review.partner_lost_tricks[stage],
        )
        for stage in STAGES
    ]
    return ReviewView(
        title=f"Review of {one_line(review.player)}",
        figures=figures,
        stages=stages,
        totals=_totals(review),
        order=f"Worst first, {_ORDERS[review.order]}",
        rows=[_row(board, several) for board in review.boards],
        remarks=[*review.remarks, _CAUTION],
    )


def _percent(figure: float | None) -> str:
    return "" if figure is None else f"{figure:.4g}%" if figure == round(figure) else f"{figure:.1f}%"


def _imps(figure: float | None) -> str:
    if figure is None:
        return ""
    return f"{signed(int(figure) if figure == round(figure) else figure)} IMP{'s' * (abs(figure) != 1)}"


def _worth(review: Review, kind: str) -> str:
    words = _percent(review.percent) if kind == "percent" else _imps(review.imps)
    count = sum(getattr(board, kind) is not None for board in review.boards)
    return f"{words} on {count:,} of them" if 0 < count < len(review.boards) else words


def _totals(review: Review) -> list[str]:
    totals, par, claims = [], review.against_par, review.claims
    if par["boards"]:
        some = "" if par["boards"] == len(review.boards) else f" on {counted(par['boards'], 'board')}"
        split = f"{signed(par['bidding'])} in the bidding, {signed(par['play'])} in the play"
        totals.append(f"Against par{some}, {signed(par['total'])} points: {split}.")
    if any(claims.values()):
        totals.append(
            f"Claims lost {counted(claims['lost'], 'trick')} and won {claims['won']}, apart from the cards."
        )
    return totals


def _row(board: ReviewedBoard, with_occasion: bool) -> ReviewRow:
    losses = [Loss(_slip(slip), slip.index + 1, slip.by == "player") for slip in board.slips]
    if board.claim:
        losses.append(Loss(f"The claim {_swing(board.claim)}, against best play.", board.cards_judged))
    if board.unrecorded:
        losses.append(Loss(f"Play that is not recorded {_swing(board.unrecorded)}.", board.cards_judged))
    given = f"The opponents gave away {counted(board.given, 'trick')}." if board.given else ""
    remark = board.remark and f"{board.remark[0].upper()}{board.remark[1:]}."
    return ReviewRow(
        label=one_line(board.board) or f"#{board.record}",
        occasion=joined(day_in_words(board.date), board.event) if with_occasion else "",
        result=brief(board.contract, board.declarer, board.tricks),
        role=_ROLES[board.role] or "-".join(board.side),
        score=signed(board.score),
        worth=_percent(board.percent) or _imps(board.imps),
        par=signed(board.par),
        against_par=signed(board.against_par),
        bidding=signed(board.bidding),
        play=signed(board.play),
        losses=losses,
        remark=" ".join(filter(None, [given, remark])),
    )


def _slip(slip: Slip) -> str:
    card = f"{_WHOSE[slip.by]} {'lead of the ' * (slip.stage == 'lead')}{slip.card.pretty}"
    better = [each.pretty for each in slip.better]
    shown = better if len(better) <= 4 else [*better[:3], f"{len(better) - 3} others"]
    return (
        f"Trick {slip.trick}: {card} cost {counted(slip.lost, 'trick')}; best was {in_a_list(shown, 'or')}."
    )


def _swing(tricks: int) -> str:
    return f"{'won' if tricks > 0 else 'lost'} {counted(abs(tricks), 'trick')}"
