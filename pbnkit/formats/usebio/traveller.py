"""A board's traveller lines, as results."""

from msgspec.structs import replace

from pbnkit.formats.table_games import with_game
from pbnkit.formats.typed_results import award_in, count_of_tricks
from pbnkit.formats.usebio.board_values import Stretch
from pbnkit.formats.usebio.elements import Element, is_given, text_of
from pbnkit.formats.usebio.event import Event, pair_number, team_number
from pbnkit.formats.usebio.lin_data import LIN_DATA, PlayedLine
from pbnkit.formats.usebio.scores import Zeros, is_pass_out, score_of
from pbnkit.model.calls import PASSED_OUT, Contract
from pbnkit.model.cards import Card
from pbnkit.model.record import Result
from pbnkit.model.seats import Seat


def read_traveller(tables: list[PlayedLine], event: Event, stretch: Stretch) -> tuple[Result, ...]:
    lines, results, zeros = [table.line for table in tables], [], None
    for table in tables:
        line, stated = table.line, _stated(table.line, event, stretch)
        # An average may be given for a board that was begun, so only a pass-out in the LIN explains a 0.
        if (
            stated.score == 0
            and not is_given(line, "CONTRACT")
            and PASSED_OUT not in (stated.contract, table.game.contract)
        ):
            zeros = zeros or Zeros(lines)
            if award := zeros.award(line, stretch):
                stated = replace(stated, score=None, adjusted=award)
        results.append(_named(with_game(stated, table)))
        for fault in table.faults:
            stretch.fault(line, LIN_DATA, fault.code, fault.message, fault.severity)
    _check_pairs(lines, event, stretch)
    return tuple(results)


def _stated(line: Element, event: Event, stretch: Stretch) -> Result:
    ns, ew = pair_number(line, "NS"), pair_number(line, "EW")
    score, award = score_of(line, stretch)
    contract = None
    if not award_in(award):
        contract = stretch.value(line, "CONTRACT", Contract, "warning" if award else "error")
        if contract is None and is_pass_out(text_of(line, "SCORE")):
            contract = PASSED_OUT
    played = contract not in (None, PASSED_OUT)
    return Result(
        ns=event.label(line, team_number(line, "NS") or ns),
        ew=event.label(line, team_number(line, "EW") or ew),
        ns_names=event.names(line, ns, "NS") or event.team(line, "NS"),
        ew_names=event.names(line, ew, "EW") or event.team(line, "EW"),
        contract=contract,
        declarer=stretch.value(line, "PLAYED_BY", Seat) if played else None,
        lead=stretch.value(line, "LEAD", Card, "warning") if played else None,
        tricks=stretch.value(line, "TRICKS", count_of_tricks) if played else None,
        score=score,
        adjusted=award,
        players=event.players(line),
    )


def _named(line: Result) -> Result:
    """A pair that no list names is named by who sat there."""
    if not line.players:
        return line
    ns, ew = (" & ".join(filter(None, map(line.players.get, map(Seat, side)))) for side in ("NS", "EW"))
    return replace(line, ns_names=line.ns_names or ns or None, ew_names=line.ew_names or ew or None)


def _check_pairs(lines: list[Element], event: Event, stretch: Stretch) -> None:
    """A damaged number takes a result from its pair, or gives it to another."""
    for side in ("NS", "EW"):
        numbers, seen = [pair_number(line, side) for line in lines], set()
        if not any(numbers):
            continue
        listed = [event.names(line, number, side) is not None for line, number in zip(lines, numbers)]
        most_listed = sum(listed) > len(lines) / 2
        for line, number, is_listed in zip(lines, numbers, listed, strict=True):
            label = event.label(line, number)
            if number is None:
                message = f"This line has no {side}_PAIR_NUMBER"
            elif label in seen:
                message = f"Pair {number[:20]} has a second result on this board"
            elif most_listed and not is_listed:
                message = f"Pair {number[:20]} is not among the PARTICIPANTS"
            else:
                seen.add(label)
                continue
            stretch.fault(line, f"{side}_PAIR_NUMBER", "unread-tag", message, "warning")
