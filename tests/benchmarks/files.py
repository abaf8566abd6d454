"""Reading, validating and writing."""

import sys

from tests.benchmarks.timing import PBNKIT, best, race, timed
from tests.games import random_games

ENDPLAY = """
import importlib, sys
parser = lambda name: importlib.import_module("endplay.parsers." + name)
boards = parser(sys.argv[1][-3:]).load(open(sys.argv[1]))
for name in sys.argv[2:]:
    parser(name).dump(boards, sys.stdout)
"""


def archive(folder, form, count, copies=1):
    """endplay cannot read a passed-out board, so there are none."""
    games = [game for game in random_games(count + count // 10 + 5) if game.declarer][:count]
    path, text = folder / f"{count}x{copies}.{form}", "".join(getattr(game, form)() for game in games)
    with path.open("w") as stream:
        stream.writelines([text] * copies)
    return path


def against_endplay(folder):
    pbn, lin, one = archive(folder, "pbn", 20_000), archive(folder, "lin", 20_000), archive(folder, "pbn", 1)
    peer = [sys.executable, "-c", ENDPLAY]
    yield race("PBN to JSON", [*PBNKIT, "convert", pbn, "--to", "json"], [*peer, pbn, "json"])
    yield race("LIN to PBN", [*PBNKIT, "convert", lin], [*peer, lin, "pbn"])
    yield race("Validating PBN", [*PBNKIT, "validate", pbn], [*peer, pbn])
    yield race("Validating LIN", [*PBNKIT, "validate", lin], [*peer, lin])
    yield race("One board", [*PBNKIT, "convert", one, "--to", "lin"], [*peer, one, "lin"], runs=5)


def cores(folder):
    job = [*PBNKIT, "convert", archive(folder, "pbn", 10_000, 10), "--to", "jsonl", "--jobs"]
    yield race("Two cores against one", [*job, 2], [*job, 1], one_core=False)


def pages(folder):
    job = [*PBNKIT, "convert", archive(folder, "pbn", 36)]
    for name, options in {
        "HTML": ["--to", "html"],
        "PDF": ["--to", "pdf"],
        "Double dummy": ["--double-dummy"],
    }.items():
        yield [name, f"{best([*job, *options], one_core=False)[0].seconds:.2f} s"]


def scale(folder):
    ten = [game.pbn() for game in random_games(10_000)]
    for boards in (100_000, 1_000_000):
        small = folder / f"{boards}-boards"
        for number in range(boards // 10):
            path = small / str(number // 1000) / f"{number}.pbn"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(ten[number % 1000 * 10 :][:10]))
        large = archive(folder, "pbn", 10_000, boards // 10_000)
        for name, source in (("1", large), (f"{boards // 10:,}", small)):
            jobs = [
                ["convert", source, "--to", "jsonl"],
                ["validate", source, "--ignore", "duplicate-record"],
            ]
            runs = [timed([*PBNKIT, *job]) for job in jobs]
            yield [f"{boards:,}", name, *(f"{run.seconds:.0f} s, {run.mib:.0f} MiB" for run in runs)]
        large.unlink()
