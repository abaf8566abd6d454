"""What BBO Extractor and Bridgewebs say above their travellers: `#Title,...` lines, and the ranking."""

import re

from msgspec import Struct

from pbnkit.formats.cells import Table
from pbnkit.formats.new_tables import table_of
from pbnkit.formats.tables.headers import plain_name
from pbnkit.model.dates import year_first

_METHODS = {"MATCH_POINTS": "MP", "CROSS_IMPS": "IMP;Cross2", "IMPS": "IMP"}
_RANKING = "TotalScoreTable"
_MOST_PAIRS = 5000


class Preamble(Struct):
    facts: dict[str, str] = {}
    ranking: dict[tuple[str, str], dict[str, str]] = {}  # by a pair's or team's number, and its list
    columns: list[str] = []  # of the list that is being read
    lists: int = 0  # of two, the first is North-South's

    def add(self, cells: list[str]) -> None:
        names = [plain_name(cell) for cell in cells]
        if names[0] in ("rank", "position") and {"pair", "team"} & {*names}:
            self.columns, self.lists = names, self.lists + 1
        elif cells[0].startswith("#"):
            self.columns = []
            if names[0] in ("title", "date", "scoringtype", "eventtype", "winners") and cells[1:]:
                self.facts[names[0]] = cells[1].strip()
        elif self.columns and len(self.ranking) < _MOST_PAIRS:
            row = dict(zip(self.columns, map(str.strip, cells)))
            self.ranking[row.get("pair") or row.get("team", ""), "EW" if self.lists == 2 else "NS"] = row

    @property
    def event(self) -> str | None:
        return self.facts.get("title") or None

    @property
    def date(self) -> str | None:
        """Bridgewebs puts the day first."""
        date = year_first(self.facts.get("date", ""))
        return date.replace("-", ".") or None

    @property
    def is_match(self) -> bool:
        return any("team" in row and "pair" not in row for row in self.ranking.values())

    @property
    def scoring(self) -> str | None:
        """BBO's Swiss teams list pairs and no matches. So it has a word of its own."""
        if "TEAMS" in self.facts.get("eventtype", "").upper():
            return "IMP;BBO_Swiss_Teams"
        method = self.facts.get("scoringtype", "")
        return "IMP;Teams" if self.is_match else _METHODS.get(method.upper(), method.title()) or None

    def number(self, pair: str | None) -> str | None:
        """In a match, BBO Extractor calls team 1's pairs NS1 and EW1."""
        return re.sub("^(?:NS|EW)", "", pair) if pair and self.is_match else pair

    def names(self, number: str | None, side: str) -> str | None:
        rows = (self.ranking.get((number or "", listed)) for listed in (side, "NS", "EW"))
        row = next(filter(None, rows), {})
        return " & ".join(filter(None, [row.get("name1"), row.get("name2")])) or None

    def tags(self, with_ranking: bool) -> dict[str, str]:
        winners = self.facts.get("winners") or (str(self.lists) if self.lists in (1, 2) else "")
        tags = {"Winners": winners} if winners and not self.is_match else {}
        return tags | {_RANKING: self._table()[0]} if with_ranking and self.ranking else tags

    def tables(self, with_ranking: bool) -> dict[str, tuple[str, ...]]:
        return {_RANKING: self._table()[1]} if with_ranking and self.ranking else {}

    def _table(self) -> Table:
        """The file's own places and totals, as PBN has them."""
        total = "TotalScoreIMP" if (self.scoring or "").startswith("IMP") else "TotalPercentage"
        return table_of(
            {
                "Rank": (row.get("rank") or row.get("position", "")).strip("="),
                "TeamId" if self.is_match else "PairId": number,
                "Direction": side if self.lists == 2 else None,
                "TeamName": row.get("teamname"),
                total: row.get("percent") or row.get("imps") or row.get("score"),
            }
            for (number, side), row in self.ranking.items()
        )
