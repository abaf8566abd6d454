"""Random legal games for tests and benchmarks. They are worked out here, not by pbnkit's own laws."""

import random
from dataclasses import dataclass

SEATS, RANKS, STRAINS = "NESW", "23456789TJQKA", ["C", "D", "H", "S", "NT"]
CYCLE = "None NS EW All NS EW All None EW All None NS All None NS EW".split()


@dataclass
class Game:
    board: int
    hands: dict  # seat -> cards
    calls: list
    contract: str
    declarer: str | None
    tricks: list  # each a list of (seat, card), in the order played
    won: int | None

    @property
    def dealer(self):
        return SEATS[(self.board - 1) % 4]

    @property
    def vulnerable(self):
        return CYCLE[(self.board - 1) % 16]

    @property
    def cards(self):
        return [card for trick in self.tricks for _, card in trick]

    def suits(self, seat):
        return ["".join(r for r in RANKS[::-1] if suit + r in self.hands[seat]) for suit in "SHDC"]

    def json(self):
        record = {"board": str(self.board), "dealer": self.dealer, "vulnerable": self.vulnerable}
        record |= {"deal": {seat: ".".join(self.suits(seat)) for seat in SEATS}, "calls": self.calls}
        record |= {"contract": self.contract}
        return record | (
            {"cards": self.cards, "declarer": self.declarer, "tricks": self.won} if self.declarer else {}
        )

    def pbn(self):
        tags = {"Event": "Test", "Site": "Club", "Date": "2026.01.15", "Board": self.board}
        tags |= {"West": "w1", "North": "n1", "East": "e1", "South": "s1"}
        tags |= {"Dealer": self.dealer, "Vulnerable": self.vulnerable}
        tags |= {"Deal": "N:" + " ".join(".".join(self.suits(seat)) for seat in SEATS), "Scoring": "IMP"}
        tags |= {"Declarer": self.declarer or "", "Contract": self.contract}
        tags |= {"Result": "" if self.won is None else self.won, "Auction": self.dealer}
        lines = [f'[{name} "{value}"]' for name, value in tags.items()]
        lines += [" ".join(self.calls[start : start + 4]) for start in range(0, len(self.calls), 4)]
        if self.tricks:
            first = self.tricks[0][0][0]
            lines.append(f'[Play "{first}"]')
            lines += [" ".join(dict(trick)[after(first, n)] for n in range(4)) for trick in self.tricks]
            lines += ["*"] * (len(self.tricks) < 13)
        return "\n".join(lines) + "\n\n"

    def lin(self):
        hands = ",".join("S{}H{}D{}C{}".format(*self.suits(seat)) for seat in "SWNE")
        digit = "SWNE".index(self.dealer) + 1
        letter = {"None": "o", "NS": "n", "EW": "e", "All": "b"}[self.vulnerable]
        text = f"pn|s1,w1,n1,e1|st||md|{digit}{hands}|rh||ah|Board {self.board}|sv|{letter}|"
        spelt = {"Pass": "p", "X": "d", "XX": "r"}
        text += "".join(f"mb|{spelt.get(call, call[:2])}|" for call in self.calls)
        text += "".join("pg||" + "".join(f"pc|{card}|" for _, card in trick) for trick in self.tricks)
        return text + (f"mc|{self.won}|" if 0 < len(self.tricks) < 13 else "pg||") + "\n"


def after(seat, turns):
    return SEATS[(SEATS.index(seat) + turns) % 4]


def random_auction(dealer, rng):
    bids = [f"{level}{strain}" for level in range(1, 8) for strain in STRAINS]
    calls, made = [], []  # `made` has the seat and the call of all but the passes
    while len(calls) < 4 or set(calls[-3:]) != {"Pass"}:
        seat = after(dealer, len(calls))
        above = bids[max((bids.index(call) + 1 for _, call in made if call in bids), default=0) :]
        choices = ["Pass"] * (3 + len(made)) + above[:4]
        if made and seat not in (made[-1][0], after(made[-1][0], 2)) and made[-1][1] != "XX":
            choices.append("XX" if made[-1][1] == "X" else "X")
        calls.append(rng.choice(choices))
        made += [(seat, calls[-1])] * (calls[-1] != "Pass")
    if not made:
        return calls, "Pass", None
    bidder, bid = next(pair for pair in reversed(made) if pair[1] in bids)
    declarer = next(
        s for s, call in made if call in bids and call[1] == bid[1] and s in (bidder, after(bidder, 2))
    )
    return calls, bid + (made[-1][1] if made[-1][1] != bid else ""), declarer


def random_game(board, rng):
    pack = [suit + rank for suit in "SHDC" for rank in RANKS]
    rng.shuffle(pack)
    hands = {seat: pack[number::4] for number, seat in enumerate(SEATS)}
    calls, contract, declarer = random_auction(SEATS[(board - 1) % 4], rng)
    if declarer is None:
        return Game(board, hands, calls, contract, None, [], None)
    left, leader, tricks, won = (
        {seat: list(cards) for seat, cards in hands.items()},
        after(declarer, 1),
        [],
        0,
    )
    for _ in range(rng.choice([13, rng.randint(4, 12)])):
        trick = []
        for seat in (after(leader, turns) for turns in range(4)):
            card = rng.choice([c for c in left[seat] if trick and c[0] == trick[0][1][0]] or left[seat])
            left[seat].remove(card)
            trick.append((seat, card))
        rivals = [p for p in trick if p[1][0] == contract[1]] or [
            p for p in trick if p[1][0] == trick[0][1][0]
        ]
        leader = max(rivals, key=lambda played: RANKS.index(played[1][1]))[0]
        won += leader in (declarer, after(declarer, 2))
        tricks.append(trick)
    return Game(board, hands, calls, contract, declarer, tricks, won + rng.randint(0, 13 - len(tricks)))


def random_games(count, seed=1):
    rng = random.Random(seed)
    return [random_game(board, rng) for board in range(1, count + 1)]
