"""Finding people's names in free text."""

import re
from collections.abc import Callable, Container, Mapping
from functools import lru_cache

from pbnkit.model.wording import folded

Phrase = tuple[str, ...]  # a name's words, without case or accents
Mention = tuple[Phrase, str, str, str]  # perhaps a name, how it is written, and the words before and after

# A movie's layout codes and a link's escapes run into the next word, and are no part of it.
CODE = r"\^\*?[A-Za-z^-]|@[0-9]|@[shdcSHDC]\b|%[0-9A-F]{2}"
_UNSPACED = r"\u3040-\u9fff"  # Chinese and Japanese, where each character is taken for a word
_WORD = re.compile(rf"{CODE}|([{_UNSPACED}]|(?:[^\W_{_UNSPACED}][\u0300-\u036f]*)+)")
_RUN_IN = re.compile(r"[A-Z][a-z]{4,}")  # as in HammanRule.lin
NOTATION = re.compile(
    r"[shdc]?(?=[akqj])a?k?q?j?(?:t|10)?[2-9x]*|[shdcnew][0-9]{1,4}|[0-9]{1,4}|[1-7](?:[shdcn]|nt)x{0,2}|[a-z]"
)
_LONGEST = 8  # words in a name
_WIDEST_GAP = 3  # characters between two of them

# What a seat is called when it has no person's name.
ROLES = frozenset(
    """north east south west n e s w ns ew you your me partner pard declarer dummy lho rho opener responder
    overcaller advancer dealer defender defenders opponent player expert good an human computer robot gib
    unknown silent""".split()
)
# Some people have these names, but in a text they mostly mean something else.
_ORDINARY = ROLES | frozenset(
    """ace king queen jack ten nine two club clubs diamond diamonds heart hearts spade spades trump trumps nt
    pass double bid bids bidding auction call contract lead leads play hand hands card cards board deal trick
    tricks game slam suit ruff finesse point points hcp major minor open opening closed room table team home
    away final round bridge score result par alert note notes answer question hint example analysis comment
    the and but for not yes no all any one if in is it of on or so to be do he we my as at by up can may will
    was has had are who why how now new best long short low high small little strong weak first last
    both help date key cue plan back movie losers winners shape
    van von der den de del la le da di""".split()
)
CONVENTIONS = frozenset(
    """bergen blackwood cappelletti drury flannery gerber ghestem jacoby jordan landy lavinthal lightner
    michaels ogust smith smolen stayman texas truscott walsh wolff""".split()
)


@lru_cache(maxsize=4096)
def phrase_of(name: str) -> Phrase:
    return tuple(_plain(word) for word in _WORD.findall(name) if word)


@lru_cache(maxsize=4096)
def is_person(name: str) -> bool:
    phrase = phrase_of(name)
    return phrase in (("good",), ("an",)) or not ROLES.issuperset(phrase)


@lru_cache(maxsize=1 << 16)
def is_ordinary(phrase: Phrase) -> bool:
    """Whether it reads as common words, cards or calls."""
    return all(word in _ORDINARY or NOTATION.fullmatch(word) for word in phrase)


def rewritten(
    text: str, names: Container[Phrase], firsts: Container[str], new: Callable[[Mention], str | None]
) -> str:
    """With `new` asked about the longest of the names at each place, or else the word. None leaves it.

    `firsts` are the first words of the names that have several.
    """
    words = [word for word in _WORD.finditer(text) if word[1]]
    plain = [*(_plain(word[1]) for word in words), ""]
    pieces, done, at = [], 0, 0
    while at < len(words):
        end = at + 1
        if plain[at] in firsts:
            while end < min(len(words), at + _LONGEST) and _adjoin(words[end - 1], words[end]):
                end += 1
            while end > at + 1 and tuple(plain[at:end]) not in names:
                end -= 1
        start, stop = words[at].start(), words[end - 1].end()
        if name := new((tuple(plain[at:end]), text[start:stop], plain[at - 1], plain[end])):
            pieces += [text[done:start], name]
            done = stop
        at = end
    return "".join([*pieces, text[done:]])


def replaced(text: str, names: Mapping[Phrase, str | None], present: Container[str]) -> str:
    """With each name replaced where it is surely meant, unless it stands for None.

    A doubtful word, such as `rose` or `Jacoby`, is a name only if it is one of those `present`.
    """

    def name(phrase: Phrase, written: str) -> str:
        new = names.get(phrase)
        return new if new is not None and _is_meant(phrase, written, present) else written

    def changed(mention: Mention) -> str:
        phrase, word, _, _ = mention
        if phrase in names:
            return name(phrase, word)
        if len(word) > 5 and word[-1] == "s" and phrase[0] not in CONVENTIONS:  # "Garozzos lead"
            word = name((_plain(word[:-1]),), word[:-1]) + "s"
        is_run_in = word[1:].lower() != word[1:]
        return _RUN_IN.sub(lambda part: name((part[0].lower(),), part[0]), word) if is_run_in else word

    return rewritten(text, names, {phrase[0] for phrase in names if len(phrase) > 1}, changed)


def _is_meant(phrase: Phrase, written: str, present: Container[str]) -> bool:
    if len(phrase) > 1:  # Jack King is someone, but "jack, king" and "A King" are cards
        return not is_ordinary(phrase) or (written.istitle() and min(map(len, phrase)) > 2)
    is_short = written.isascii() and written.isalpha() and len(written) < (5 if written.islower() else 3)
    is_doubtful = is_short or phrase[0] in CONVENTIONS
    return not is_ordinary(phrase) and (not is_doubtful or phrase[0] in present)


def _adjoin(word: re.Match[str], following: re.Match[str]) -> bool:
    gap = word.string[word.end() : following.start()]
    return len(gap) <= _WIDEST_GAP and "\n" not in gap


_plain = lru_cache(maxsize=1 << 16)(folded)
