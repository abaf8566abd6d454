"""A lesson on the play: the contract, the first cards as the book plays them, and the answer."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.conditions.condition import Condition
from pbnkit.conditions.tree import walk
from pbnkit.model.card_question import CardQuestion
from pbnkit.model.cards import Card
from pbnkit.model.deal import Hand
from pbnkit.model.errors import PbnkitError
from pbnkit.model.record import ANSWER, Comment, Record
from pbnkit.solver.declared import Declared
from pbnkit.solver.position import Position
from pbnkit.systems.book import first_cards as lines
from pbnkit.systems.book.proofs import GameTurnsOn
from pbnkit.systems.card_play import model_line, system_card
from pbnkit.systems.play.eleven import rule_of_eleven
from pbnkit.systems.themes.lines import declarers_turn
from pbnkit.systems.themes.teaching import others_that_work, the_slip


class PlayQuestion(Struct, frozen=True):
    declared: Declared
    turn: str  # one of `lines.TURNS`
    advice: str
    proofs: tuple[GameTurnsOn, ...] = ()  # that its case asks for, before the hands are turned
    turns: int = 0

    def proved_by(self, condition: Condition) -> PlayQuestion:
        """It can then name the right card, and show the line."""
        asked = (node.data for node in walk([condition.node]) if isinstance(node.data, GameTurnsOn))
        return replace(self, proofs=tuple(each for each in asked if each.declared == self.declared))

    def turned(self, turns: int) -> PlayQuestion:
        return replace(self, declared=self.declared.turned(turns), turns=self.turns + turns)

    def put(self, record: Record, with_answer: bool) -> Record | None:
        """The board, played up to the question. None if the play does not go that way."""
        assert record.deal
        contract, declarer = self.declared
        position = lines.TURNS[self.turn](lines.after_lead(record.deal, contract, declarer))
        if position is None:
            return None
        record = replace(
            record, contract=contract, declarer=declarer, cards=position.cards, unfinished=("play",)
        )
        if not with_answer:
            return record
        words = [self.advice]
        if not declarers_turn(position):
            play = lines.book_card(position)
            source = f" (Holzman, p. {play.page})" if play.page else ""
            words[:0] = [f"Play the {play.card.pretty}.", play.reason + source]
            if self.turn == "third hand" and (count := rule_of_eleven(lines.book_view(position))):
                words.insert(1, count.words)
        answer = " ".join(words).strip()
        return self._played_out(record, position, answer) or replace(
            record, comments=(*record.comments, Comment(ANSWER + answer, "Result"))
        )

    def _played_out(self, record: Record, asked: Position, answer: str) -> Record | None:
        """None if no proof names declarer's card, or if the lesson does not use the solver."""
        dealt, book = asked.deal.turned(-self.turns % 4), lines.book()
        point = next(filter(None, (proof.point(dealt) for proof in self.proofs)), None)
        so_far, known = asked.cards, point.position.cards if point else ()
        if self.turn == "declarer" and point:
            asked, right = asked.after(*known[len(so_far) :]), point.right
        elif self.turn != "declarer" and self.proofs:
            right = [lines.book_card(asked).card]
        else:
            return None
        start = asked.after(system_card(book, asked, Hand.of(right)).card)
        if point and known[: len(start.cards)] == start.cards:  # a signal, which partner then heeds
            start = start.after(*known[len(start.cards) :], point.right[0])
        mistake = [the_slip(point, book), others_that_work(point)] if point and known == asked.cards else []
        return with_line(record, asked, right, model_line(start, book), [answer, *mistake])


def with_line(
    record: Record, asked: Position, right: Sequence[Card], end: Position, answer: Sequence[str]
) -> Record:
    """The board played to the `end`, with its question and the paragraphs of its answer."""
    said = Comment(ANSWER + "\n".join(filter(None, map(str.strip, answer))), "Result")
    record = replace(
        record, cards=end.cards, tricks=end.tricks, unfinished=(), comments=(*record.comments, said)
    )
    return CardQuestion(len(asked.cards), tuple(sorted(right, reverse=True))).put_to(record)


def read_play(contract: str | None, turn: str | None, advice: str | None, place: str) -> PlayQuestion:
    if contract is None:
        raise PbnkitError(
            f'{place}: turn and advice need a contract with its declarer, as in contract = "3NTS"'
        )
    name = " ".join((turn or "declarer").lower().split())
    if name not in lines.TURNS:
        raise PbnkitError(f"{place}: turn is one of {', '.join(lines.TURNS)}, and not {turn!r}")
    if name == "declarer" and not advice:
        raise PbnkitError(f"{place}: a question for declarer needs advice, which is its answer")
    return PlayQuestion(
        Declared.parse(contract, f"{place}, contract"), name, " ".join((advice or "").split())
    )
