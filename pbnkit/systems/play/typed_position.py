"""The position in which a player asks for a card, from their hand, dummy and the cards so far."""

import re
from collections.abc import Sequence

from pbnkit.laws.arguments import check_hand, legal_auction
from pbnkit.model.calls import Call
from pbnkit.model.cards import Card
from pbnkit.model.deal import Deal, Hand
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument, naming
from pbnkit.model.named import spelt
from pbnkit.model.seats import SEATS, Seat, Vulnerable
from pbnkit.solver.declared import Declared
from pbnkit.solver.position import Position


def typed_position(
    hand: Hand,
    dummy: Hand | None,
    play: str,
    contract: str | None,
    calls: Sequence[Call],
    vulnerable: Vulnerable,
    is_book: bool,
) -> Position:
    """The hand is given to the player whose turn it is, or to declarer at dummy's. Both are as dealt."""
    words = re.findall(r"[^\s,;-]+", play)
    if dummy is None or not words:
        raise PbnkitError(
            naming('a later card needs both {dummy} and the cards so far, as in {play} "S7 S5"')
        )
    check_hand(dummy)
    if shared := Hand(hand.bits & dummy.bits):
        raise PbnkitError("the hand and ", Argument("dummy"), f" both have the {next(iter(shared)).pretty}")
    cards = [spelt(Card, word, naming("a card; write {play} as in S7 S5")) for word in words]
    declared = _declared(contract, calls)

    def played(known: dict[Seat, Hand]) -> Position:
        deal = Deal(*map(({declared.declarer.after(2): dummy} | known).get, SEATS))
        try:
            if calls:
                return Position(deal, Seat.N, vulnerable).after(*calls, *cards)
            return Position(deal, contract=declared.contract, declarer=declared.declarer).after(*cards)
        except PbnkitError as fault:
            raise PbnkitError(
                Argument("play"), f", with {declared.declarer.word} as declarer: ", fault
            ) from None

    so_far = played({})
    if is_book:
        _check_books_turn(so_far)
    turn = so_far.turn
    if turn is None:
        raise PbnkitError(Argument("play"), " has all 52 cards, so there is none left to play")
    return played({declared.declarer if turn.side == declared.declarer.side else turn: hand})


def _check_books_turn(position: Position) -> None:
    """The book has rules only for a defender in mid-trick."""
    turn, declarer = position.turn, position.declarer
    if not (turn and declarer and position.trick):
        raise PbnkitError(
            Argument("play"), " ends with a whole trick, and the book's card is given only in mid-trick"
        )
    if turn.side == declarer.side:
        whose = "declarer" if turn is declarer else "dummy"
        raise PbnkitError(
            "after ", Argument("play"), f" it is {whose}'s turn; give the cards up to a defender's"
        )


def _declared(contract: str | None, calls: Sequence[Call]) -> Declared:
    auction = legal_auction(calls)
    if contract is not None:
        if calls:
            raise PbnkitError(naming("give either {contract} or {auction}"))
        return Declared.parse(contract, Argument("contract"))
    if not (auction.contract and auction.contract.level and auction.declarer):
        raise PbnkitError(
            naming("{play} needs {contract}, such as 3NTS, or an {auction} that ends in a contract")
        )
    return Declared(auction.contract, auction.declarer)
