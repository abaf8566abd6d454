"""Each pair's boards, round by round."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pbnkit.publish.prose import joined, one_line
from pbnkit.publish.results.layout import Layout, against_par, ruling_of
from pbnkit.publish.results.summaries import (
    SHORT_SIDES,
    name_of,
    pair_anchor,
    totals,
)
from pbnkit.publish.results.tables import (
    Row,
    ShownTable,
    cell,
    contract_of,
    figure,
    places,
    table,
)
from pbnkit.scoring.pairs import Outing

_OTHER = {"NS": "EW", "EW": "NS"}


class ShownPair(Struct):
    anchor: str
    name: str
    total: str
    about: str
    scorecard: ShownTable


def scorecards(layout: Layout) -> list[ShownPair]:
    columns = [("Bd", "text"), ("Contract", "text"), ("Lead", "text lead"), ("Score", "figure")]
    columns += [("v par", "figure par"), layout.unit()]
    ranking, shown = layout.sheet.ranking, []
    for index, (card, place, total) in enumerate(zip(layout.cards, places(ranking), totals(ranking))):
        pair = card.standing
        outings = sorted(card.outings, key=lambda outing: layout.places[id(outing.line)].board.record)
        scorecard = table("scorecard", "", columns, list(_rounds(layout, outings)))
        about = joined(f"Place {place}", pair.among, pair.names and pair.pair and f"Pair {pair.pair}")
        total += "" if pair.imps is None else " IMPs"
        shown.append(ShownPair(pair_anchor(index), name_of(pair), total, about, scorecard))
    return shown


def _rounds(layout: Layout, outings: list[Outing]) -> Iterator[Row]:
    """The opponents are named once, over the boards played against them."""
    last = None
    for outing in outings:
        opponents = layout.pair(outing.line, _OTHER[outing.side])
        heading = replace(opponents, label=SHORT_SIDES[outing.side] + (" against" if opponents.text else ""))
        yield replace(_outing(layout, outing), heading=None if heading == last else heading)
        last = heading


def _outing(layout: Layout, outing: Outing) -> Row:
    line, side, place = outing.line, outing.side, layout.places[id(outing.line)]
    lead = line.result.lead
    played = cell(contract_of(line) or "–", ruling_of(line), place.anchor)
    score = line.score_for(side)
    figures = [cell(figure(score)), cell(against_par(score, place.par, side)), [layout.worth(line, side)]]
    return Row(
        [
            cell(one_line(place.board.label), link=place.anchor),
            played,
            cell(lead and lead.pretty),
            *figures,
        ]
    )
