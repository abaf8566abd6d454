"""LIN has no mark for a board's end, so neither merging nor cutting may move one."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from pbnkit.batch.steps.keys import with_values
from pbnkit.batch.steps.tally import Tally
from pbnkit.formats import chunks as cutting
from pbnkit.formats.lin import reader
from pbnkit.formats.lin.match import Vugraph
from pbnkit.formats.places import place_fault
from pbnkit.formats.reader import Chunk
from pbnkit.model.record import Comment
from tests.games import random_games
from tests.promises import game_of, read, write
from tests.samples import HANDS, MATCH, MOVIE, game, lin

GAMES = random_games(6, seed=3)
UNLIKE = [
    MATCH,
    MOVIE,
    *[each.lin() for each in GAMES[:2]],
    "{Before}\n\n" + GAMES[2].pbn() + "Signed off\n",
    "bt||at|Bidding only|mb|1c|mb|p|mb|1h|pg||",
    "bt||at|Taken back|mb|1c|ub|1|up|4|pg||",
    "bt||at|Words alone|pg||",
    "bt||nt|A header and no board|vg|Late,,I,1,2,Ash,0,Elm,0|rs|1CN=,|",
    f"bt||at|Ask|mb|?|md|1{HANDS}|mb|1s|",
    f"qx|o1|md|3{HANDS}|rh||ah|Board 1|sv|0|pg||",
    f"pn|a,b,c,d|md|1{HANDS}|dt|P4HS|",
    "pn|a,b,c,d|sv|b|",
    "qx|o7|pn|e,f,g,h|",
]


def essence(record):
    words = [
        text.text.strip() for text in (*record.header, *record.comments, *record.trailer) if text.is_prose
    ]
    return game_of(record), record.board, record.vulnerable, record.players, record.event, record.teams, words


@pytest.mark.parametrize("seed", range(4))
def test_a_merge_reads_as_its_files_do_alone(seed):
    rng, files = random.Random(seed), [read(text)[0] for text in UNLIKE]
    alone = [[essence(record) for record in read(write(file, "lin"), "lin")[0]] for file in files]
    for _ in range(25):
        chosen = rng.choices(range(len(files)), k=6)
        once = write([record for place in chosen for record in files[place]], "lin")
        back, findings = read(once, "lin")
        assert [essence(record) for record in back] == [each for place in chosen for each in alone[place]]
        assert findings == []
        twice = write(back, "lin")
        assert write(read(twice, "lin")[0], "lin") == twice


def test_plain_boards_need_no_mark_between_them():
    assert b"xx|" not in write(read("".join(each.lin() for each in GAMES) + MATCH[11:])[0], "lin")


def in_chunks(text, size, monkeypatch):
    monkeypatch.setattr(cutting, "CHUNK_SIZE", size)
    monkeypatch.setattr(reader, "_TAIL", size // 4)
    chunks = list(reader.split(text[start : start + size] for start in range(0, len(text), size)))
    return [seen for chunk in chunks for seen in as_seen(chunk)]


def as_seen(chunk):
    return [
        (parsed.record, parsed.line, parsed.column, [place_fault(f, parsed, "", 1) for f in parsed.faults])
        for parsed in reader.parse(chunk)
    ]


SCRAPS = [
    "pn|a,b,c,d|",
    "pn|a,b,c,d,e,f,g,h|",
    "qx|o1|",
    "qx|c2|",
    "qx| C3|",
    "sv|b|",
    "ah|Board 4|",
    "mb|p|",
]
SCRAPS += [f"md|3{HANDS}|", "md|0SA|", "rs|1CN=,2CS=|", "\n", "word\n", "xx|next board|", "|", "mb|p", "x"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "pieces",
    [SCRAPS, SCRAPS + UNLIKE[:4], [each.lin() for each in GAMES] * 2 + ["sv|b|", "pn|w,x,y,z|\n", "qx|c1|"]],
    ids=["scraps", "files", "lines"],
)
def test_where_a_file_is_cut_changes_nothing(pieces, seed, monkeypatch):
    rng = random.Random(seed)
    for _ in range(6):
        text = "".join(rng.choices(pieces, k=30))
        whole = as_seen(Chunk(text, context=Vugraph()))
        for size in (rng.randint(8, 200), rng.randint(200, 6000)):
            assert in_chunks(text, size, monkeypatch) == whole


def pairs_of(data):
    """As a reader that knows no movies takes them."""
    parts = data.decode().replace("\n", "").split("|")
    return list(zip(parts[::2], parts[1::2]))


@pytest.mark.parametrize("movie", [(), (Comment("", form="bt"),)])
def test_bare_text_does_not_hide_the_call_after_it(movie):
    record = replace(read(game())[0][0], comments=(*movie, Comment("Bid on", "Deal", form="text")))
    once = write([record], "lin")
    assert ("mb", "1N") in pairs_of(once)
    assert read(once)[0][0].commentary == record.commentary


def test_simple_readers_meet_only_the_game_that_stands():
    pairs = pairs_of(write(read(MOVIE)[0][:1], "lin"))
    assert [value for command, value in pairs if command == "mb"] == ["1N", "p", "3N", "p", "p", "p"]
    pairs = pairs_of(write(read(MATCH.replace("sv|o|", "sv|o|nt|Hello|", 1))[0][:1], "lin"))
    assert [pair for pair in pairs if pair[0] in ("pn", "nt")] == [("pn", "s1,w1,n1,e1"), ("nt", "chat")]


def test_a_header_keeps_names_that_no_board_has():
    text = "pn|a,b,c,d,e,f,g,h|pw|i,j,k,l|pg||\n" + "".join(f"qx|o1|{each.lin()}" for each in GAMES[:2])
    assert b"|a,b,c,d,e,f,g,h|pw|i,j,k,l|" in write(read(text)[0], "lin")


@pytest.mark.parametrize("values", [{"players": None}, {"North": None}, {"North": "Anon"}])
def test_names_taken_out_do_not_return_from_the_header(values):
    records = read(MATCH.replace("pg||", "pw|s1,w1,n1,e1|", 1))[0]
    assert b"s2,w2,n2,e2|pw|s1" in write(records, "lin")
    written = write(list(with_values(records, values, Tally())), "lin")
    assert b"n1" not in written and b"n2" not in written
    assert (b"pw|s1,w1,,e1|" in written) == ("North" in values)


def test_seats_emptied_by_a_program_are_emptied_in_the_header():
    records = read(MATCH.replace("pg||", "pw|s1,w1,n1,e1|", 1))[0]
    written = write([replace(record, players={"W": "Anon"}) for record in records], "lin")
    assert b"|,w1,,,,w2,,|pw|,w1,,|" in written


@pytest.mark.parametrize(("board", "tricks"), [("1", 9), (None, None)])
def test_a_result_with_no_auction_is_no_claim(board, tricks):
    record = replace(read(game(Result=9))[0][0], board=board, calls=(), cards=(), leader=None)
    lost = Counter()
    written = write([record], "lin", lost)
    (back,), _ = read(written)
    assert b"mc|" not in written
    assert (back.contract, back.declarer, back.tricks) == ("3NT", "N", tricks)
    assert ("results with no auction" in lost) == (tricks is None)


def test_the_tricks_of_an_unfinished_play_are_no_claim():
    record, lost = replace(read(game())[0][0], tricks=2, unfinished=("play",)), Counter()
    assert read(write([record], "lin", lost))[0][0].tricks is None
    assert "the tricks so far of an unfinished play" in lost


def test_a_long_deal_is_read_to_its_end():
    assert read(lin("").replace(",", " " * 1000 + ","))[0] == read(lin(""))[0]
    assert read("md|3S" + "A" * 3000 + ",SK|")[0][0].deal.west


START = f"md|3{HANDS}|sv|o|mb|1N|mb|p|mb|p|mb|p|pg||"
CLAIMED = f"{START}mc|7|pg||"


@pytest.mark.parametrize("size", [40, 300, 1 << 18])
def test_a_board_that_is_rewound_is_read_once(size, monkeypatch):
    monkeypatch.setattr(cutting, "CHUNK_SIZE", size)
    text = "".join(f"qx|o{number}|{CLAIMED}\n{START}\n" for number in range(1, 9))
    chunks = reader.split(text[at : at + 7] for at in range(0, len(text), 7))
    parsed = [each for chunk in chunks for each in reader.parse(chunk)]
    assert [(each.record.number, each.record.tricks) for each in parsed] == [(n, 7) for n in range(1, 9)]
    assert [[fault.code for fault in each.faults] for each in parsed] == [["unread-command"]] * 8


@pytest.mark.parametrize(
    "text",
    [
        CLAIMED + START,
        f"qx|o1|{CLAIMED}{CLAIMED}",
        f"qx|o1|{CLAIMED}{START}mc|8|",
        f"qx|o1|{CLAIMED}{START}nt|Now find the lead|",
        f"qx|o1|{CLAIMED}pn|a,b,c,d|{START}",
    ],
)
def test_the_same_deal_may_still_be_another_game(text):
    assert len(list(reader.parse(Chunk(text, context=Vugraph())))) == 2
