"""The `md` command: a dealer's digit, then the hands of South, West, North and East."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.formats.written_hands import Repeated, dotted_hands
from pbnkit.model.cards import CARDS, Card, plain_spelling
from pbnkit.model.deal import HOLDING_BITS, Deal, deal_of_bits
from pbnkit.model.record import Record
from pbnkit.model.seats import SEATS, Seat

SEAT_ORDER = [Seat(letter) for letter in "SWNE"]
_DEALERS = dict(zip("1234", SEAT_ORDER, strict=True))
_DIGITS = {seat: digit for digit, seat in _DEALERS.items()}
_DEALER_BY_DIGIT = {**_DEALERS, "": Seat.S, "0": None}
# By a character's code: a rank's bit within its suit, and where a suit's bits begin (below 0 for no suit).
_RANK_BITS = [HOLDING_BITS.get(chr(code), 0) for code in range(128)]
_SUIT_STARTS = [13 * "SHDC".find(chr(code)) for code in range(128)]
_PLAINLY_PARTIAL = 10  # cards; a hand with more than this is likelier a slip than a sketch


class Drawn(Struct, frozen=True, gc=False):
    """The deal on show."""

    dealer: Seat | None = None
    hands: Sequence[int] = (0, 0, 0, 0)  # their bits, from South on
    twice: Sequence[tuple[Seat, Card]] = ()  # the cards that are written a second time within one hand
    small_cards: bool = False  # some are only given as x

    @property
    def deal(self) -> Deal | None:
        south, west, north, east = self.hands
        return deal_of_bits(north, east, south, west).completed() if south or west or north or east else None

    @property
    def repeated(self) -> Repeated:
        ordered = sorted(self.twice, reverse=True)
        by_seat = {seat: tuple(card for owner, card in ordered if owner is seat) for seat in SEATS}
        return {seat: cards for seat, cards in by_seat.items() if cards}

    def partly_shown(self, in_movie: bool, redrawn: bool) -> tuple[Seat, ...]:
        """The seats whose hands are meant to be short. Four hands of one size are an end position."""
        sizes = {seat: len(hand) for seat, hand in zip(SEATS, self.deal or ()) if hand}
        if len(sizes) == 4 and len(set(sizes.values())) == 1 and not self.small_cards:
            return ()
        short = {seat: size for seat, size in sizes.items() if size < 13}
        if redrawn or self.small_cards:
            return tuple(short)
        if len(sizes) - len(short) >= 2 and sum(short.values()) in (12, 13):
            return ()  # a card is missing, or a stray comma has cut a hand in two
        return tuple(short) if in_movie or min(sizes.values()) <= _PLAINLY_PARTIAL else ()


def draw(value: str, before: Drawn) -> Drawn:
    """The deal after this command, which adds to the last if its digit is 0. Raises ValueError."""
    drawn = _drawn(value)
    if drawn.dealer is None:
        drawn = _added(drawn, before)
    return replace(drawn, small_cards=True) if before.small_cards else drawn


def with_dealer_of(value: str, before: Drawn) -> Drawn:
    """Of a deal that cannot be read, only the dealer is taken."""
    return replace(before, dealer=before.dealer or _DEALERS.get(value[:1], Seat.S))


@lru_cache(maxsize=2)  # a match has each deal twice
def _drawn(value: str) -> Drawn:
    """With no dealer if its digit is 0."""
    text = "".join(value.split())
    digit = text[:1] if text[:1] in _DEALER_BY_DIGIT else ""
    text = plain_spelling(text[len(digit) :])
    texts = text.rstrip(",").split(",")
    if len(texts) > 4:
        raise ValueError(f"a deal has four hands, and this has {len(texts)}")
    hands, twice = _hands(texts)
    return Drawn(_DEALER_BY_DIGIT[digit], hands, twice, "X" in text)


def _hands(texts: list[str]) -> tuple[list[int], list[tuple[Seat, Card]]]:
    """Ranks with no suit before them are of the last suit named."""
    hands, twice, suit = [0, 0, 0, 0], [], 0
    for place, letters in enumerate(texts):
        bits = 0
        for letter in letters:
            code = min(ord(letter), 127)
            if bit := _RANK_BITS[code] << suit:
                if bits & bit:
                    twice.append((SEAT_ORDER[place], CARDS[bit.bit_length() - 1]))
                bits |= bit
            elif _SUIT_STARTS[code] >= 0:
                suit = _SUIT_STARTS[code]
            elif letter not in "-0X":
                raise ValueError(f"{letter} is neither a suit (SHDC) nor a rank (AKQJT98765432)")
        hands[place] = bits
    return hands, twice


def _added(new: Drawn, before: Drawn) -> Drawn:
    """A card that is given again is moved."""
    deal = before.deal or Deal()
    hands = [hand.bits if (hand := deal[seat]) else 0 for seat in SEAT_ORDER]
    for place, moved in enumerate(new.hands):
        hands = [bits & ~moved for bits in hands]
        hands[place] |= moved
    # Carrying any number of repeated cards from one `md` to the next would take quadratic time.
    left = [each for each in before.twice[: len(CARDS)] if not any(bits & each[1].bit for bits in new.hands)]
    return Drawn(before.dealer or Seat.S, hands, [*left, *new.twice], new.small_cards)


def deal_value(record: Record, dealer: Seat, hands: int = 4) -> str:
    dotted = dotted_hands(record)
    texts = [dotted[seat.number] for seat in SEAT_ORDER[:hands]]
    return _DIGITS[dealer] + ",".join(
        ["S{}H{}D{}C{}".format(*text.split(".")) if text else "" for text in texts]
    )
