"""`pbnkit hand`."""

import json
import shutil
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click
import msgspec

from pbnkit.api.bidding import describe_hand
from pbnkit.cli import options
from pbnkit.model.cards import SUITS
from pbnkit.model.wording import counted

if TYPE_CHECKING:
    from pbnkit.systems.description import Description

_LABEL = 16
_BALANCED = ("4-3-3-3", "4-4-3-2", "5-3-3-2")


@click.command("hand", short_help="Describe one hand, and give its call and lead.")
@click.argument("cards", metavar="HAND", nargs=-1, required=True)
@click.option(
    "--auction", metavar="CALLS", default="", help='The calls so far, from the dealer on, such as "1H Pass".'
)
@click.option(
    "--system",
    metavar="NAME_OR_FILE",
    help="sayc (the default), another that `pbnkit systems` lists, or a file.",
)
@click.option("--ns-system", metavar="NAME_OR_FILE", help="A system for North and South alone.")
@click.option("--ew-system", metavar="NAME_OR_FILE", help="A system for East and West alone.")
@click.option("--vulnerable", metavar="WHO", default="None", help="None, NS, EW or All. North deals.")
@click.option("--opponents-part-score", is_flag=True, help="The other side has points towards game.")
@click.option("--play", metavar="CARDS", default="", help="The cards so far, from the opening lead on.")
@click.option("--dummy", metavar="HAND", help="Dummy's thirteen cards, with --play.")
@click.option("--contract", metavar="CONTRACT", help="Such as 3NTS, with --play and in place of --auction.")
@click.option(
    "--eval",
    "expressions",
    metavar="EXPRESSION",
    multiple=True,
    help="Give this measure or condition's value.",
)
@options.report_format("json")
def command(cards: tuple[str, ...], expressions: tuple[str, ...], form: str, **choices: Any) -> None:
    """Describe a HAND, such as AQ72.AK3.A943.92, and give its call in a bidding system.

    After an auction that has ended, the hand is taken to be on lead. For a later card, add --dummy and
    --play, and give the thirteen cards of the defender who is next to play, or else declarer's.
    --system holzman gives the calls, leads and defence of Holzman's 1922 book.

    \b
    Examples:
      pbnkit hand AQ72.AK3.A943.92
      pbnkit hand KJ865.K32.532.J9 --auction "1NT Pass"
      pbnkit hand KJ5.7.AQ964.KJ83 --system holzman --auction "1H"
      pbnkit hand KQJ84.T3.A62.975 --auction "1NT Pass Pass Pass"
      pbnkit hand AT4.963.J852.T74 --contract 3NTS --dummy Q85.K72.A94.J652 \\
          --play "S7 S8"
      pbnkit hand AQ72.AK3.A943.92 --eval "points(long_123)" --format json
    """
    answer = describe_hand(" ".join(cards), eval=expressions, **choices)
    if form == "json":
        click.echo(json.dumps(msgspec.to_builtins(answer, enc_hook=str), ensure_ascii=False))
    else:
        click.echo("\n".join(_lines(answer, answer.system)))


def _lines(answer: "Description", system: str) -> Iterator[str]:
    width = min(shutil.get_terminal_size().columns, 100)

    def row(label: str, text: str) -> str:
        indent = " " * _LABEL
        return (
            click.style(f"{label:<{_LABEL}}", bold=True)
            + click.wrap_text(text, width, indent, indent)[_LABEL:]
        )

    for suit in SUITS:
        ranks = " ".join(card.pretty[1:] for card in answer.hand if card.suit is suit) or "—"
        yield f"{click.style(suit.symbol, fg='red' if suit in 'HD' else None)} {ranks}"
    counts = answer.measures
    yield ""
    is_book = system.lower() == "holzman"
    points = answer.points
    yield row("Shape", answer.pattern + ", balanced" * (answer.pattern in _BALANCED))
    yield row(
        "Points", f"{counts['hcp']} hcp; {points['long_123']} with length, {points['short_531']} as dummy"
    )
    yield row("Tricks", f"{counts['quick_tricks']} quick, {counted(int(counts['losers']), 'loser')}")
    if is_book:
        kinds = ("certain", "probable", "losing")
        yield row("By the book", ", ".join(f"{counts[f'{kind}_tricks']} {kind}" for kind in kinds))
    yield row("Stoppers", " ".join(suit.symbol for suit in answer.stoppers) or "none")
    yield ""
    for label, text in _card(answer, is_book) if answer.card else _call_and_leads(answer, system, is_book):
        yield row(label, text)
    if answer.values:
        yield ""
    yield from (f"{text} = {json.dumps(value).strip(chr(34))}" for text, value in answer.values.items())


def _call_and_leads(answer: "Description", system: str, is_book: bool) -> Iterator[tuple[str, str]]:
    if answer.call and is_book:
        where = f"{answer.position}, p. {answer.page}" if answer.covered else "outside the book"
        yield "Book's call", f"{answer.call.pretty} ({where})"
    elif answer.call:
        where = "; ".join(filter(None, [answer.position, answer.page and f"p. {answer.page}", answer.rule]))
        yield "Call", f"{answer.call.pretty}{', alerted' * answer.alert} ({where or system})"
    if answer.call:
        yield "", answer.reason
    elif not answer.leads:
        yield "Call", "None: the deal was passed out."
    shown = answer.leads if is_book or not answer.call else ()
    for (cards, reason), leads in groupby(shown, lambda lead: ([lead.card, *lead.also], lead.reason)):
        against = "/".join(lead.against.symbol for lead in leads)
        where = f" (p. {page})" if (page := answer.leads[0].page) else ""
        yield f"Lead v {against}", f"{' or '.join(card.pretty for card in cards)}{where}. {reason}"


def _card(answer: "Description", is_book: bool) -> Iterator[tuple[str, str]]:
    if card := answer.card:
        page = card.page and f"p. {card.page}"
        if is_book:
            yield "Book's card", f"{card.card.pretty} ({page or 'outside the book'})"
        else:
            where = "; ".join(filter(None, [answer.role, page, card.rule]))
            yield "Card", f"{card.card.pretty} ({where})"
        yield "", card.reason
    if answer.rule_of_eleven:
        yield "Rule of Eleven", answer.rule_of_eleven.words
