import subprocess
import sys
from pathlib import Path

import pytest

from tests.games import random_games
from tests.samples import CORPORA

MATCH = CORPORA / "match.lin"


def boards(run, *options):
    return [
        record["board"] + record["room"][0]
        for record in run("convert", MATCH, "--to", "jsonl", *options).lines
    ]


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        (["--board", "2-3"], ["2O", "2C", "3O", "3C"]),
        (["--contract", "NT", "--player", "AMBÉR3"], ["1C", "4C"]),
        (["--contract", "6,4S"], ["2O", "4O"]),
        (["--auction", "1N * 2H"], ["2O", "2C"]),
        (["--where", "ew.hcp >= 32"], ["4O", "4C"]),
        (["--script", CORPORA / "stayman.dlr"], ["1O", "1C"]),
        (["--board", "2,4", "--renumber"], ["1O", "1C", "2O", "2C"]),
        (["--board", "4", "--first-board", "20"], ["20O", "20C"]),
    ],
)
def test_selecting_and_renumbering(run, options, chosen):
    assert boards(run, *options) == chosen


def test_duplicates_are_dropped_across_formats(run):
    run("convert", MATCH, "-o", "copy.pbn")
    done = run("convert", MATCH, "copy.pbn", "--drop-duplicates", "--to", "jsonl")
    assert len(done.lines) == 8 and "dropped 8 duplicates" in done.err


@pytest.mark.parametrize("form", ["pbn", "lin"])
def test_a_turned_and_renumbered_match_is_still_legal(run, form):
    run("convert", MATCH, "--rotate", "south", "--first-board", 5, "-o", f"a.{form}")
    records = run("convert", f"a.{form}", "--to", "jsonl").lines
    assert {record["declarer"] for record in records} == {"S"} and records[0]["board"] == "5"
    assert run("validate", f"a.{form}", "--ignore", "dealer-mismatch,vulnerability-mismatch").out.endswith(
        "no faults.\n"
    )


def test_the_source_is_noted_on_request(run):
    assert run("convert", MATCH, "--note-source", "--to", "jsonl").lines[2]["source"] == f"{MATCH}:3"


def test_a_tree_is_mirrored(run, file):
    for name in ("in/a.lin", "in/a.txt", "in/deep/b.lin"):
        file(name, MATCH.read_bytes())
    for _ in range(2):
        assert run("convert", "in", "--out-dir", "in/out", "--to", "json").status == 0
    assert sorted(path.as_posix() for path in Path().rglob("*.json")) == [
        "in/out/a-2.json",
        "in/out/a.json",
        "in/out/deep/b.json",
    ]


def test_no_input_is_replaced_unless_asked(run, file):
    path = file("in/a.lin", "md|1SA|")
    assert run("convert", path, "-o", path).status == 2
    assert run("convert", "in", "--out-dir", "in", "--to", "lin").status == 1
    assert path.read_text() == "md|1SA|"
    assert run("convert", path, "-o", path, "--overwrite").status == 0 and "pn|" in path.read_text()


def test_a_missing_input_leaves_the_old_output(run, file):
    old = file("out.pbn", "precious")
    done = run("convert", MATCH, "missing.lin", "-o", old)
    assert (done.status, done.err) == (2, "pbnkit: missing.lin: no such file or folder\n")
    assert [path.read_text() for path in old.parent.iterdir()] == ["precious"]


def test_latin_1_comes_with_crlf_and_a_count_of_what_it_lacks(run):
    done = run("convert", "-", "--output-encoding", "latin-1", stdin='[North "Zoë Ł"]')
    assert b'[North "Zo\xeb ?"]\r\n' in done.data and "cannot hold 1 of the characters" in done.err


def test_cores_change_no_byte(run, file):
    games = random_games(300)
    file("in/big.pbn", "".join(game.pbn() for game in games).replace('Board "1', 'Board "2') * 5)
    for game in games[:40]:
        file(f"in/{game.board}.lin", game.lin())
    for job in (["convert", "in", "--to", "lin"], ["validate", "in", "--format", "json"]):
        alone, shared = (run(*job, "--jobs", jobs) for jobs in (1, 2))
        assert len(alone.data) > 10_000 and alone == shared


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "pbnkit", "deal", "-n", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_reading_a_file_loads_no_heavy_library():
    program = (
        "import sys; from pbnkit.cli.main import run; run(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "convert", MATCH], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "rich", "lxml", "endplay", "multiprocessing"} & set(done.stderr.split())


def test_a_missing_extra_gives_the_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    done = run("convert", MATCH, "-o", "a.pdf")
    assert (done.status, done.err.count("\n")) == (2, 1) and 'pip install ".[pdf]"' in done.err


def test_binary_output_never_goes_to_a_terminal(run, monkeypatch):
    monkeypatch.setattr(sys.stdout.buffer, "isatty", lambda: True)
    done = run("convert", MATCH, "--to", "bri")
    assert (done.status, done.data) == (2, b"") and "name a file with -o" in done.err


def test_an_old_output_in_an_input_folder_is_not_read_and_is_kept_if_it_changes(run, file):
    file("in/a.lin", MATCH.read_bytes())
    old = file("in/all.pbn", '[Board "99"]')
    for _ in range(2):
        assert run("convert", "in", "-o", old).status == 0
    assert "99" not in old.read_text().split("Board")[1][:6]
    assert {path.name: path.read_text() for path in old.parent.glob("*.bak*")} == {
        "all.pbn.bak": '[Board "99"]'
    }


@pytest.mark.parametrize("form", ["pbn", "lin"])
def test_turning_a_match_changes_no_imps(run, form):
    run("convert", MATCH, "--rotate", "each", "-o", f"a.{form}")
    turned, dealt = (run("score", path, "--format", "json").json["matches"] for path in (f"a.{form}", MATCH))
    assert [match | {"swings": []} for match in turned] == [match | {"swings": []} for match in dealt] != []


def test_tags_that_name_a_seat_turn_too(run):
    text = '[ScoreIMP "NS 5"]\n[Hidden "EW"]\n[PairNS "3"]\n[NorthType "human"]\n'
    (record,) = run("convert", "-", "--rotate", 1, "--to", "jsonl", stdin=text).lines
    assert record["tags"] == {"ScoreIMP": "EW 5", "Hidden": "SN", "PairEW": "3", "EastType": "human"}


def test_when_nothing_can_be_read_the_old_output_stays(run, file):
    old = file("out.pbn", "precious")
    assert (run("convert", file("a.txt", "hello"), "-o", old).status, old.read_text()) == (1, "precious")


def test_an_extension_that_names_no_format_is_remarked_on(run):
    def said(*options):
        return run("convert", "-", *options, stdin='[Board "1"]\n').err

    assert "no format has the extension .xlsx, so the file is pbn; --to chooses" in said("-o", "a.xlsx")
    assert "extension" not in said("-o", "b.xlsx", "--to", "csv") + said("-o", "c.PBN") + said("-o", "d")
