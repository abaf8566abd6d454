"""A contract with its declarer, as it is typed and scored."""

from typing import NamedTuple

from pbnkit.laws.duplicate import declarer_score
from pbnkit.model.calls import Contract
from pbnkit.model.errors import BadValue, require_type
from pbnkit.model.seats import Seat, Vulnerable


class Declared(NamedTuple):
    contract: Contract
    declarer: Seat

    @classmethod
    def parse(cls, text: str, option: str) -> "Declared":
        """As `3NTS`, `4HXE` or `3NT by South`."""
        require_type(text, str, option, "text such as 3NTS")
        words = text.upper().replace(" BY ", " ").split()
        spellings = [(text.strip()[:-1], text.strip()[-1:])]
        if len(words) > 1:
            spellings.insert(0, ("".join(words[:-1]), words[-1]))
        for contract, declarer in spellings:
            try:
                if Contract(contract).level:
                    return cls(Contract(contract), Seat(declarer))
            except ValueError:
                continue
        raise BadValue(option, f": {text!r} is not a contract with its declarer, such as 3NTS or 4HXE")

    def turned(self, turns: int) -> "Declared":
        return Declared(self.contract, self.declarer.after(turns))

    def score(self, tricks: int, vulnerable: Vulnerable, side: str) -> int:
        """This side's score when declarer takes so many tricks."""
        score = declarer_score(self.contract, vulnerable.covers(self.declarer), tricks)
        return score if side == self.declarer.side else -score

    def __str__(self) -> str:
        return f"{self.contract}{self.declarer}"
