"""Kinds of bad bidding that a teacher would not hand out, each found from the cards and the calls alone."""

from itertools import pairwise
from typing import NamedTuple

from pbnkit.model.cards import SUITS
from pbnkit.systems.bidder import turn_after
from pbnkit.systems.history import LEFT, PARTNER, SELF, THEY, History, is_game
from pbnkit.systems.system import Reading

FORCING = {"forcing", "game forcing"}


class Made(NamedTuple):
    """A call, with the auction as its maker saw it. A pass for want of a rule has no reading."""

    seat: object
    hand: object
    call: object
    history: History
    reading: Reading | None

    @property
    def labels(self):
        return self.reading.rule.marks.labels if self.reading else ()


def calls_made(system, board):
    turn, made = turn_after(system, (), board.dealer, board.vulnerable), []
    for place, call in enumerate(board.calls):
        seat = board.dealer.after(place)
        offer = turn.offer_for(board.deal[seat])
        made.append(Made(seat, board.deal[seat], call, turn.history, offer and offer.reading))
        turn = turn.after(call)
    return made


def suits_bid(history, player):
    """Naturally, by this player's side."""
    return {strain for _, strain in history.players[player].natural if strain in SUITS}


def trumps(history):
    return dict(history.players[SELF].marked).get("trump")


def cards(hand, suit):
    return str(hand).split(".")[SUITS.index(suit)].strip("-")


def is_stopped(held):
    return any(honour in held and len(held) > guards for guards, honour in enumerate("AKQJT"))


def is_good(held):
    """Two of the top three, or three of the top five."""
    return sum(card in "AKQ" for card in held) >= 2 or sum(card in "AKQJT" for card in held) >= 3


def declaring(board):
    return (board.deal[board.declarer], board.deal[board.declarer.after(2)]) if board.declarer else ()


def long_suit_never_shown(board, made):
    """Seven good cards or any eight, with three points for each level, and no pre-empt from partner."""
    for each in made:
        passes_throughout = all(other.call == "Pass" for other in made if other.seat is each.seat)
        partners = [other for other in made if other.seat is each.seat.after(2)]
        if passes_throughout and not any("@pre-empt" in other.labels for other in partners):
            for suit in set(SUITS) - suits_bid(each.history, LEFT):
                held, level = cards(each.hand, suit), each.history.last.cheapest(suit)
                if len(held) + is_good(held) >= 8 and level <= 3 and each.hand.hcp >= max(3 * level, 7):
                    yield each


def forcing_call_passed(board, made):
    for each in made:
        history = each.history
        is_passed = history.forcing and each.call == history.calls[-1] == "Pass"
        # A passed hand cannot force, and an answer to Blackwood may be the contract.
        if is_passed and not history.players[PARTNER].passed_first and history.last.bid.level < 5:
            yield each


def artificial_bid_passed_out(board, made):
    in_suit = made[-1].history.last.is_artificial and board.contract.strain != "NT"
    if in_suit and sum(hand.length(board.contract.strain) for hand in declaring(board)) < 7:
        yield made[-2]


def silly_trump_fit(board, made):
    """Five trumps or fewer; or six, at the three level or higher, with an eight-card fit to be had."""
    if board.declarer and board.contract.strain != "NT":
        fits = {suit: sum(hand.length(suit) for hand in declaring(board)) for suit in SUITS}
        trumps = fits[board.contract.strain]
        if trumps <= 5 or (trumps == 6 and board.contract.level >= 3 and max(fits.values()) >= 8):
            yield made[-2]


def slam_missing_two_aces(board, made):
    if board.declarer and board.contract.level >= 6:
        hands, in_suit = declaring(board), board.contract.strain != "NT"
        held = [[cards(hand, suit) for hand in hands] for suit in SUITS]
        missing = sum("A" not in one + other and not (in_suit and "" in (one, other)) for one, other in held)
        if missing > 7 - board.contract.level:
            yield made[-4]


def no_trump_with_their_suit_open(board, made):
    if board.declarer and board.contract.strain == "NT" and board.contract.level >= 2:
        last = made[-4]
        for suit in suits_bid(last.history, LEFT):
            is_long = any(last.history.shown[who].lengths[suit.number][0] >= 5 for who in THEY)
            if is_long and not any(is_stopped(cards(hand, suit)) for hand in declaring(board)):
                yield last


def rash_blackwood(board, made):
    """With a void, or two quick losers in a suit that partner has not bid and with no control bids made."""
    for each in made:
        if "@blackwood" in each.labels:
            partners = [other for other in made[: made.index(each)] if other.seat is each.seat.after(2)]
            shown = {other.call.strain for other in partners} | {trumps(each.history)}
            held = {suit: cards(each.hand, suit) for suit in SUITS}
            is_open = any(len(h) > 1 and h[0] not in "AK" and suit not in shown for suit, h in held.items())
            is_covered = each.history.shown[PARTNER].hcp[0] >= 18 or any(
                "@control" in p.labels for p in partners
            )
            if "" in held.values() or (is_open and not is_covered):
                yield each


def game_missed(board, made):
    """With 27 points, and no penalty in its place."""
    for last in made[-2:]:
        ours = board.declarer in (last.seat, last.seat.after(2))
        if last.hand.hcp + board.deal[last.seat.after(2)].hcp >= 27:
            bid = made[-1].history.last
            if not (is_game(bid.bid) if ours else bid.doubled):
                yield last


def strong_hand_silent(board, made):
    for seat in {each.seat for each in made}:
        own = [each for each in made if each.seat is seat]
        partner_bid = any(each.call != "Pass" for each in made if each.seat is seat.after(2))
        if own[0].hand.hcp >= 18 and not partner_bid and all(each.call == "Pass" for each in own):
            yield own[0]


def game_on_too_little(board, made):
    """Freely bid: no trump on 21 points or fewer, or any slam on 23."""
    if board.declarer and not any(made[-4].history.players[who].actions for who in THEY):
        points, contract = sum(hand.hcp for hand in declaring(board)), board.contract
        if (contract.strain == "NT" and contract.level >= 3 and points <= 21) or (
            contract.level > 5 and points <= 23
        ):
            yield made[-4]


def call_misread(board, made):
    """The bidder meant it as forcing and partner may pass, or they differ over whether it is artificial."""
    for each, following in pairwise(made):
        if each.reading and each.call != "Pass":
            meant, taken = each.reading.rule.marks.flags, following.history.said[-1].marks.flags
            force_is_lost = meant & FORCING and not (
                taken & FORCING or each.history.players[SELF].game_forcing
            )
            if force_is_lost or ("artificial" in meant) != ("artificial" in taken):
                yield each


FAULTS = [
    call_misread,
    long_suit_never_shown,
    forcing_call_passed,
    artificial_bid_passed_out,
    silly_trump_fit,
    slam_missing_two_aces,
    no_trump_with_their_suit_open,
    rash_blackwood,
    game_missed,
    strong_hand_silent,
    game_on_too_little,
]
