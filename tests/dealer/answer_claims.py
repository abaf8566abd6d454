"""Reads the numbers back out of a play lesson's answer, and finds each again from the hands alone.

It shares no code with the lessons: a suit is played out here by brute force, for every lie of the cards.
"""

import re
from functools import cache
from itertools import combinations

from pbnkit import Position
from pbnkit.model.card_question import card_question

NUMBERS = re.findall(r"\w+", "no one two three four five six seven eight nine ten eleven twelve thirteen")
N, SUIT = f"({'|'.join(NUMBERS)}|none)", "(spade|heart|diamond|club)s?"


def value(word):
    return 0 if word == "none" else NUMBERS.index(word)


@cache
def played_out(ours, left, right, may_lose):
    """Our tricks if we lead our cards from the top, and the defenders do their best."""
    if not ours:
        return 0
    results = []
    for one in left or (0,):
        for other in right or (0,):
            wins = ours[0] > max(one, other)
            rest = [tuple(each for each in hand if each not in (one, other)) for hand in (left, right)]
            results.append(wins + played_out(ours[1:], *rest, may_lose) if wins or may_lose else 0)
    return min(results)


class Suit:
    """As it was at the start of a trick. South declares."""

    def __init__(self, position, word):
        letter, gone = word[0].upper(), position.cards[: 4 * len(position.winners)]
        self.north, self.east, self.south, self.west = (
            [card.rank + 2 for card in hand if card.suit == letter and card not in gone]
            for hand in position.deal
        )
        longer = max(len(self.north), len(self.south))
        self.ours = tuple(sorted(self.north + self.south, reverse=True)[:longer])
        self.theirs = sorted(self.east + self.west)
        leaders = ["W", *position.winners]
        winning = [
            gone[4 * at + ("NESW".index(seat) - "NESW".index(leaders[at])) % 4]
            for at, seat in enumerate(position.winners)
            if seat in "NS"
        ]
        self.won = sum(card.suit == letter for card in winning)

    def fewest(self, may_lose, longest=13):
        lies = (
            (left, tuple(each for each in self.theirs if each not in left))
            for length in range((len(self.theirs) + 1) // 2, min(longest, len(self.theirs)) + 1)
            for left in combinations(self.theirs, length)
        )
        return min(played_out(self.ours, *lie, may_lose) for lie in lies)


def untrue_claims(board):
    text, question = board.comments[-1].text, card_question(board)
    asked = Position(board.deal, "S").after(*board.calls, *board.cards[: question.index])
    claims = {**_counts(text, asked), **_lengths(text, asked)}
    return [claim for claim, is_true in claims.items() if not is_true]


def _counts(text, asked):
    claims = {}
    if found := re.search(rf"(?:have|count) {N} (top )?tricks( on normal breaks)?: ([^.]*)\.", text):
        listed = {suit: value(word) for word, suit in re.findall(f"{N} {SUIT}", found[4])}
        claims[found[0]] = sum(listed.values()) == value(found[1])
        for word in ("spade", "heart", "diamond", "club"):
            suit, said = Suit(asked, word), listed.get(word, 0)
            tops = suit.won + suit.fewest(may_lose=False)
            longest = len(suit.theirs) // 2 + 1 if found[3] else 13
            most = tops if found[2] else suit.won + suit.fewest(True, longest)
            claims[f"{said} {word}s"] = tops <= said <= most
    if found := re.search(rf"{SUIT} will give {N} more(?:, if they break (\d))?", text, re.IGNORECASE):
        suit = Suit(asked, found[1])
        gain = suit.fewest(True, int(found[3] or 13)) - suit.fewest(may_lose=False)
        claims[found[0]] = gain == value(found[2])
    return claims


def _lengths(text, asked):
    claims, dealt = {}, Position(asked.deal, contract=asked.contract, declarer="S")
    if found := re.search(rf"defenders have {N} trumps.*? takes {N}", text):
        trumps = Suit(asked, asked.contract.strain)
        said = value(found[1]), value(found[2])
        claims[found[0]] = said == (len(trumps.theirs), max(len(trumps.east), len(trumps.west)))
    if found := re.search(rf"You have {N} {SUIT}(?: left)? and dummy {N}", text):
        suit = Suit(asked, found[2])
        claims[found[0]] = (value(found[1]), value(found[3])) == (len(suit.south), len(suit.north))
    if found := re.search(rf"leader has {N} {SUIT}, as here, the other defender has {N}", text):
        suit = Suit(dealt, found[2])
        claims[found[0]] = (value(found[1]), value(found[3])) == (len(suit.west), len(suit.east))
    if found := re.search(rf"number of {SUIT}, so partner began with {N} and declarer with {N}", text):
        suit = Suit(dealt, found[1])
        claims[found[0]] = (value(found[2]), value(found[3])) == (len(suit.east), len(suit.south))
    if "has no entry outside" in text or "has no other entry" in text:
        long = max("SHDC", key=lambda letter: sum(card.suit == letter for card in asked.deal["N"]))
        claims["no entry"] = all(card.suit == long or card[1] not in "AKQ" for card in asked.deal["N"])
    return claims
