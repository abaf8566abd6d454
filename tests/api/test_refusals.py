"""A message carries its argument as data, and Python and the command each name it in their own way."""

import json
import pickle

import pytest

import pbnkit
from tests.samples import CORPORA

MATCH = CORPORA / "match.lin"
OLD_FILE = '[Event "Café Müller"]\n[Board "1"]\n'.encode("cp1252")
REFUSALS = [
    ("odds", {"dealer": "N", "north": "15-17 hcp"}, "dealer"),
    ("odds", {"south": "5 spads"}, "south"),
    ("odds", {"of": "nonsense"}, "of"),
    ("deal", {"vulnerable": "sometimes"}, "vulnerable"),
    ("deal", {"auction": "1NT 9Z"}, "auction"),
    ("simulate", {"lead": "3Q"}, "lead"),
    ("convert", {"split_by": "board"}, "split_by"),
    ("convert", {"sort": "calls"}, "sort"),
    ("convert", {"date": "soon"}, "date"),
    ("deal", {"seed": ""}, "seed"),
    ("odds", {"north": "balanced", "seed": ""}, "seed"),
    ("simulate", {"contracts": "3NTS,4SS", "seed": ""}, "seed"),
]


def refusal(job, *values, **arguments):
    with pytest.raises(pbnkit.PbnkitError) as caught:
        getattr(pbnkit, job)(*values, **arguments)
    return caught.value


def flag(keyword):
    return "--" + keyword.replace("_", "-")


@pytest.mark.parametrize(("job", "arguments", "keyword"), REFUSALS)
def test_python_names_the_keyword_and_the_command_the_flag(run, job, arguments, keyword):
    files = (MATCH, "out.pbn") if job == "convert" else ()
    error = refusal(job, *files, **arguments)
    assert error.argument == keyword and f"`{keyword}`" in str(error) and "--" not in str(error)
    said = run(job, *files[:1], *(f"{flag(name)}={value}" for name, value in arguments.items())).err
    assert flag(keyword) in said and f"`{keyword}`" not in said


def test_no_shuffle_or_script_takes_an_empty_seed():
    assert refusal("convert", MATCH, "out.pbn", shuffle=True, seed="").argument == "seed"
    assert refusal("shuffle", [], seed="").argument == "seed"
    assert refusal("run_script", script_text="produce 1", seed="").argument == "seed"


def test_another_job_is_a_function_in_python_and_a_command_in_the_shell(run):
    assert "`list_scenarios()`" in str(refusal("deal", scenario="qqqq"))
    assert "`pbnkit deal --list`" in run("deal", "--scenario", "qqqq").err


@pytest.mark.parametrize("text", ["{seed}", "`seed`", "--seed", "[{fix()}]", "%s {0}"])
def test_a_users_text_is_never_taken_for_an_argument(run, text):
    assert f"`date`: {text!r} is not" in str(refusal("convert", MATCH, "out.pbn", date=text))
    assert f"--date: {text!r} is not" in run("convert", MATCH, f"--date={text}").err


def test_a_fault_in_a_systems_file_still_names_the_command(run, file):
    path = file("mine.toml", '[[rules]]\nafter = ""\ncalls = "1C | qqqq | Clubs."\n')
    assert "`pbnkit criteria`" in run("hand", "T987.T98.T98.T98", "--system", path).err


def test_an_error_keeps_its_argument_between_processes():
    error = refusal("odds", south="5 spads")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.argument) == (type(error), str(error), "south")


def test_a_finding_from_a_worker_names_its_argument(run, file):
    paths = [file(f"{name}.pbn", OLD_FILE * 20_000) for name in "ab"]
    found = next(each for each in pbnkit.validate(paths, jobs=2) if each.code == "encoding")
    assert found.argument == "encoding" and "`encoding`" in found.message
    report = json.loads(run("validate", file("c.pbn", OLD_FILE), "--format", "json").data)
    assert "--encoding" in report["findings"][0]["message"]


def test_a_remark_names_its_argument(run):
    with pytest.warns(UserWarning, match="`title`"):
        (remark,) = pbnkit.convert(MATCH, "out.json", title="Final").remarks
    assert (remark, remark.argument) == ("json has no use for `title`", "title")
    assert "json has no use for --title" in run("convert", MATCH, "--to=json", "--title=Final").err
