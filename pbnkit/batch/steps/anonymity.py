"""Replacing each person by a label. Chat may name someone before they sit down, so there are two passes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from pbnkit.batch.steps.aliases import SOMEONE, Aliases, handle_ends, words_of
from pbnkit.batch.steps.mentions import CODE, NOTATION, is_ordinary, is_person, phrase_of
from pbnkit.batch.steps.people import CREDITS, OFFICES, Rewriter, identity
from pbnkit.batch.steps.tally import Tally
from pbnkit.formats.comment_forms import may_be_chat
from pbnkit.formats.files.shelf import open_shelf
from pbnkit.model.fields import amended
from pbnkit.model.message import Argument, Message
from pbnkit.model.record import Comment, Record
from pbnkit.model.wording import counted
from pbnkit.scoring.names import each_player

_DETAILS = r"""
      [\w.+-]{1,64} @@? [a-z][\w-]+ (?:\.[\w-]+)* \.[a-z]{2,} \b      # mail; a movie doubles the @
    | (?:https?://|www\.) [^\s^"<>]{1,2000}+                         # a link may hold anyone's name
    | (?<!\w) \+ (?![0-9]*0\W+[0-9]*0\b) [0-9] (?:[ .()-]{0,2}[0-9]){8,14}   # a telephone, not scores
    | (?<![\w.-]) (?<![0-9][ ]) \(?
      (?: 0[1-9] (?:[ )-]{0,2}[0-9]){8,9} | [0-9]{3}\)?[ -][0-9]{3}-[0-9]{4} ) \b (?![ .-][0-9])
    | \b (?:tel|(?:tele)?phone|mobile|fax|member(?:ship)?|(?:acbl|ebu|abf|wbf)(?=\D{1,12}[0-9]{6}))
      (?:[ .:\#]|no|nr|id|number){1,12} (?!(?:19|20)[0-9][0-9]\b) \+? [(0-9] [0-9 ().-]{2,18} [0-9]
    | (?<=[\\/]) (?:users|home) [\\/]+ [^\\/\n]{1,40} (?=[\\/])      # a person's own folder
"""
_CONTACT = re.compile(f"({CODE})|(?ix:{_DETAILS})")
_MAY_HOLD_CONTACT = re.compile(r"(?i:www)|[@/\\]|[0-9][0-9 ().-]{2}")  # far quicker to seek
_CAPITALISED = r"[^\W\d_a-z][\w'’-]++"
_CREDITED = re.compile(
    rf"(?i:\b(?:(?:{OFFICES}):|(?:{CREDITS}) by:?)) ++({_CAPITALISED}(?: {_CAPITALISED}){{1,2}})"
)
# Any other team may bear the name of a captain or sponsor who is at none of the tables.
_NATIONS = frozenset(
    """africa america argentina australia austria bangladesh belarus belgium bermuda brazil britain bulgaria
    canada chile china chinese colombia croatia czech czechia denmark egypt england estonia finland france
    germany great greece guadeloupe hong hungary iceland india indonesia ireland israel italy japan kong korea
    latvia lebanon lithuania luxembourg mexico monaco morocco netherlands norway pakistan poland portugal
    republic romania russia scotland serbia singapore slovakia slovenia spain sweden switzerland taipei
    thailand tunisia turkey ukraine uruguay usa usa1 usa2 venezuela wales zealand ii""".split()
)
_SIDES = frozenset(
    "team home away visitors open closed room table north east south west ns ew new the".split()
)
_NO_NAMES = _NATIONS | _SIDES | set("ave avg average bye adjusted pass none all both yes no nt".split())


def anonymised(records: Iterable[Record], tally: Tally) -> Iterator[Record]:
    census = _Census()
    with open_shelf() as shelf:
        places = [shelf.put(census.record(record)) for record in records]
        labeller = _Labeller(census)
        yield from (labeller.record(shelf.get(place)) for place in places)
    if places:
        tally.warnings.append(
            Message(
                Argument("anonymise"),
                f" replaced {counted(len(census.people), 'name')}. It cannot know a nickname, "
                "or someone who is only talked about: read the event names and comments, or add ",
                Argument("set", "comments="),
            )
        )


class _Census(Rewriter):
    """Gives each person and team a label, in the order met."""

    def __init__(self) -> None:
        self.people: dict[str, str] = {}
        self.teams: dict[str, str] = {}
        self.spellings: dict[str, str] = {}  # with their labels; capitals part the names in a handle
        self.companies = defaultdict[object, set[str]](set)  # the words of the names in each event
        self.company: set[str] = set()
        self.has_chat = False

    def record(self, record: Record) -> Record:
        self.has_chat = bool(record.teams or record.room) or any(map(is_person, record.players.values()))
        self.company = self.companies[_event(record)]
        super().record(record)
        for tag in ("PairNS", "PairEW"):
            if tag in record.tags:
                self._pair(record.tags[tag], record.players.values())
        return record

    def _pair(self, names: str, players: Iterable[str]) -> None:
        """It may be a pair's number, or the players' names cut short."""
        seated = {word for name in players for word in phrase_of(name)}
        for name in each_player(names):
            if seated.isdisjoint(phrase_of(name)) and _may_be_name(name):
                self.person(name)

    def text(self, text: str) -> str:
        for name in _credited(text):
            self.person(name)
        return text

    def person(self, name: str) -> str:
        if is_person(name):
            if name not in self.spellings:
                self.spellings[name] = self._label(name)
            self.company.update(words_of(name))
        return name

    def _label(self, name: str) -> str:
        return self.people.setdefault(identity(name), f"{SOMEONE}{len(self.people) + 1}")

    def cell(self, text: str) -> str:
        for name in each_player(text):
            if _may_be_name(name):
                self._label(name)
                if len(phrase_of(name)) > 1:
                    self.person(name)
        return self.text(text)

    def speaker(self, name: str, comment: Comment) -> str:
        """A lesson's `Count winners:` is nobody, and a match's `Gavin:` is probably someone."""
        phrase = phrase_of(name)
        if re.fullmatch(OFFICES, name, re.IGNORECASE):
            self.text(comment.text)
            return name
        if is_ordinary(phrase) or any(
            len(word) > 1 and word.isalpha() and is_ordinary((word,)) for word in phrase
        ):
            return name
        if len(phrase) == 1 and not (name.isalpha() and (name.istitle() or name.isupper())):
            return self.person(name)  # nothing but a handle looks like this
        if self.has_chat and may_be_chat(comment):
            self._label(name)  # it may be a mere heading, so it is sought nowhere else
        return name

    def team(self, name: str) -> str:
        if not all(
            word in _NATIONS or word in _SIDES or NOTATION.fullmatch(word) for word in phrase_of(name)
        ):
            self.teams.setdefault(identity(name), f"Team{len(self.teams) + 1}")
        return name


@lru_cache(maxsize=256)  # an event's name comes with every board
def _credited(text: str) -> list[str]:
    names = _CREDITED.findall(text)
    return [name for name in names if not any(is_ordinary((word,)) for word in phrase_of(name))]


def _event(record: Record) -> object:
    return (record.event, record.teams) if record.event or record.teams else tuple(record.players.values())


@lru_cache(maxsize=4096)
def _may_be_name(cell: str) -> bool:
    """Anything but a figure, an award, a card, a nation or a remark such as `late play`."""
    words = [word for word in phrase_of(cell) if len(word) > 1 and not word[0].isdigit()]
    is_prose = " " in cell and cell.split()[-1].islower() and any(is_ordinary((word,)) for word in words)
    return not is_prose and not all(word in _NO_NAMES or NOTATION.fullmatch(word) for word in words)


class _Labeller(Rewriter):
    def __init__(self, census: _Census) -> None:
        self.people, self.teams, self.companies = census.people, census.teams, census.companies
        captains = {
            word: label
            for name, label in census.teams.items()
            for word in phrase_of(name)
            if word not in _NO_NAMES and not is_ordinary((word,))
        }
        self.aliases = Aliases(census.spellings, captains | census.teams)
        self.table: tuple[object, tuple[str, ...]] = None, ()
        # A match repeats its event, teams and alerts on every board.
        self._text = lru_cache(maxsize=4096)(self._said)
        self._handles = lru_cache(maxsize=256)(self._handles_at)

    def record(self, record: Record) -> Record:
        self.table = _event(record), tuple(record.players.values())
        if record.source:
            record = amended(record, source=re.split(r"[\\/]", record.source)[-1])
        return super().record(record)

    def person(self, name: str) -> str:
        return self.people.get(identity(name), name)

    def speaker(self, name: str, comment: Comment) -> str:
        return self.people.get(identity(name)) or self.text(name)

    def team(self, name: str) -> str:
        return self.teams.get(identity(name)) or self.text(name)

    def cell(self, text: str) -> str:
        return self.text(self._people(text))

    def text(self, text: str) -> str:
        return self._text(text, False, *self.table)

    def alert(self, text: str) -> str:
        return self._text(text, True, *self.table)

    def contact(self, detail: Any) -> None:
        return None

    def _said(self, text: str, is_alert: bool, event: object, seated: tuple[str, ...]) -> str:
        if _MAY_HOLD_CONTACT.search(text):
            text = _CONTACT.sub(lambda found: found[1] or "[removed]", text)
        return self.aliases.replaced(text, self.companies[event], self._handles(seated), is_alert)

    def _handles_at(self, seated: tuple[str, ...]) -> dict[str, str]:
        return handle_ends({name: self.person(name) for name in seated if is_person(name)})
