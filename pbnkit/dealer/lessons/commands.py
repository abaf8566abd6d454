"""The command that makes a set of boards again."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping

from pbnkit.dealer.lessons.boards import BoardSet
from pbnkit.dealer.lessons.request import Request
from pbnkit.dealer.options import SHOWING, DealOptions
from pbnkit.model.options import defaults_of, options_of
from pbnkit.model.record import MADE_BY
from pbnkit.model.version import VERSION
from pbnkit.model.wording import encodable

_LONGEST_RECORDED = 20_000  # characters of a script or lesson


def how_made(request: Request, boards: BoardSet) -> tuple[str, list[str]]:
    """A line with the release and the command, and the lines of the script or lesson that it names."""
    if request.is_secret:
        return MADE_BY + VERSION, []
    release = request.kept.release if request.kept else VERSION  # the one whose seed dealt them
    note, text = f"{MADE_BY}{release}: {command(request, boards)}", boards.lesson.text
    if request.options.scenario or len(text) > _LONGEST_RECORDED:
        return note, []
    return note, [line.rstrip() for line in text.splitlines() if line.strip()]


def command(request: Request, boards: BoardSet, *more: str) -> str:
    """The one that gives the same deals, with `more` words."""
    required, usual = request.required, defaults_of(DealOptions)
    sources = {"script": required.script_source, **required.system_sources, "lesson": request.lesson}
    values = {
        name: getattr(request.options, name)
        for name, each in options_of(DealOptions).items()
        if each.recorded
    }
    values |= {name: source and source.path for name, source in sources.items()}
    values |= {name: " ".join(text.split()) for name, text in required.texts.items()}
    values |= {name: getattr(request, name) for name in ("dealer", "vulnerable", "rotate", "drop")}
    values |= {"scenario": request.scenarios, "count": None, "seed": None}  # those two come last
    if request.accepts:
        del values["where"]
    words = [word for name, value in values.items() if value != usual[name] for word in _words(name, value)]
    words += ["-n", str(boards.count), "--seed", boards.seed]
    command = encodable(shlex.join(["pbnkit", "deal", *words, *more]))
    return f"{command} # and a Python function as where" if request.accepts else command


def reopening(request: Request, path: str, notes: Mapping[int, str]) -> str:
    """The command that gives these kept boards from their saved set."""
    assert request.kept
    saved = request.kept.options
    changed = [name for name in SHOWING if getattr(request.options, name) != getattr(saved, name)]
    words = [word for name in changed for word in _words(name, getattr(request.options, name))]
    words += _words("drop", [*(Counter(request.drop) - Counter(saved.drop)).elements()])
    words += ["--title", request.title] if request.title and request.title != saved.title else []
    words += _words("note", dict(sorted(notes.items() - (saved.note or {}).items())))
    return encodable(shlex.join(["pbnkit", "deal", "--lesson", path, *words]))


def _words(name: str, value: object) -> Iterator[str]:
    """An option as the command takes it."""
    flag = "--" + name.replace("_", "-")
    if isinstance(value, Mapping):
        value = [f"{key}={each}" for key, each in value.items()]
    for each in value if isinstance(value, list | tuple) else [value]:
        if each:
            yield from (flag, str(each)) if options_of(DealOptions)[name].metavar else (flag,)
