"""Every way in which a text may name someone, for anonymising. In doubt, a word is taken for a name."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import permutations

from pbnkit.batch.steps.mentions import (
    CONVENTIONS,
    NOTATION,
    ROLES,
    Mention,
    Phrase,
    is_ordinary,
    phrase_of,
    rewritten,
)

SOMEONE = "Player"  # for a name that several people share
_LONGEST_NAME = 40  # letters in one word
# Between the parts of Eszter5, MaryLong and JNunez.
_JOINT = re.compile(r"\d+|(?<=[^\W\dA-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][^\W\dA-Z])")
_NOBODY = ("the", "and", "of")
# A handle such as open1nt may hold one of these, but it is no name of anybody's.
_TERMS = frozenset(
    """open opening closed over under notrump trump trumps slam bid bids bidding double redouble forcing range
    splinter transfer preempt overcall takeout finesse squeeze""".split()
)
# In "the king" and "too long", the word is no name.
_BEFORE_A_WORD = frozenset(
    "a an the his her my your their our its too very so as how spade heart diamond club trump".split()
)
_AFTER_A_CONVENTION = frozenset(
    "transfer transfers 2nt 2n raise raises cue cuebid echo peter signal convention signoff".split()
)


class Aliases:
    """`people` and `teams` give the label of each name, as it is written."""

    def __init__(self, people: Mapping[str, str], teams: Mapping[str, str]) -> None:
        self.labels = _shared(
            (alias, label) for name, label in people.items() for alias in _run_together(name)
        )
        self.labels |= _single_words(teams)
        self.labels |= _shared((word, label) for name, label in people.items() for word in words_of(name))
        self.phrases: dict[Phrase, str] = {}
        for names in (teams, people):
            self.phrases |= {phrase_of(name): label for name, label in reversed([*names.items()])}
        self.labels |= _single_words(people)
        self.firsts = {phrase[0] for phrase in self.phrases if len(phrase) > 1}
        self._within = lru_cache(maxsize=1 << 16)(self._label_within)

    def replaced(
        self, text: str, present: Container[str], in_handles: Mapping[str, str], is_alert: bool = False
    ) -> str:
        """`present` are the words of the names in this event, and `in_handles` comes from `handle_ends`."""

        def new(mention: Mention) -> str | None:
            phrase, written, _, _ = mention
            if len(phrase) > 1:  # Jack King is someone, but "jack, king" is two cards
                is_name = not is_ordinary(phrase) or not written.islower() or "," not in written
                return self.phrases[phrase] if is_name else None
            if label := self.labels.get(phrase[0]):
                return label if _is_name(mention, phrase[0] in present, is_alert) else None
            if phrase[0] in in_handles and (len(written) > 4 or not written.islower()):
                return in_handles[phrase[0]]
            return self._within(written)

        return rewritten(text, self.phrases, self.firsts, new)

    def _label_within(self, written: str) -> str | None:
        """For a word that holds a name: nagy77, HammanRule, Garozzos, garozzofan."""
        word = "".join(phrase_of(written))
        if is_ordinary((word,)) or word in CONVENTIONS:
            return None
        parts = [part for part in _parts(written) if part not in ROLES]
        if word.endswith("s") and len(word) > 3 and (written.istitle() or not is_ordinary((word[:-1],))):
            parts.append(word[:-1])
        for size in range(6, min(len(word), _LONGEST_NAME)):
            parts += [end for end in (word[:size], word[-size:]) if not is_ordinary((end,))]
        return next(filter(None, map(self.labels.get, parts)), None)


def _is_name(mention: Mention, is_present: bool, is_alert: bool) -> bool:
    (word,), written, before, after = mention
    if word in CONVENTIONS:
        return is_present or not (is_alert or after in _AFTER_A_CONVENTION)
    if not is_ordinary((word,)):
        return True
    if word in _NOBODY or len(word) == 1:
        return False
    if NOTATION.fullmatch(word):
        return is_present and written.isalpha() and written.istitle()
    is_everywhere = len(word) < 3 or word in ROLES  # He, Do, West
    if written.islower():
        return is_present and not is_everywhere and before not in _BEFORE_A_WORD
    return is_present or not is_everywhere


@lru_cache(maxsize=4096)
def words_of(name: str) -> Phrase:
    """Those of a name, with the names inside a handle."""
    inside = [part for word in name.split() for part in _parts(word) if part not in ROLES]
    return tuple(dict.fromkeys([*phrase_of(name), *inside]))


def handle_ends(handles: Mapping[str, str]) -> dict[str, str]:
    """How each handle starts and ends, with its label: nothing marks the Eszter in eszternagy."""
    return _shared(
        (end, label)
        for handle, label in handles.items()
        for word in (words_of(handle) if " " not in handle and not handle.istitle() else ())
        for size in range(4, min(len(word), _LONGEST_NAME))
        for end in (word[:size], word[-size:])
        if not is_ordinary((end,))
    )


def _parts(written: str) -> list[str]:
    parts = (word for part in _JOINT.split(written) for word in phrase_of(part))
    return [part for part in parts if len(part) > 2 and part not in _TERMS and not NOTATION.fullmatch(part)]


def _run_together(name: str) -> Iterator[str]:
    """Mary Long as marylong, mlong or longm."""
    for one, other in permutations(phrase_of(name)[:4], 2):
        if len(other) > 3:
            yield from (one + other, one[0] + other, other + one[0], other + one)


def _single_words(labels: Mapping[str, str]) -> dict[str, str]:
    return {phrase_of(name)[0]: label for name, label in labels.items() if len(phrase_of(name)) == 1}


def _shared(claims: Iterable[tuple[str, str]]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for word, label in claims:
        labels[word] = label if labels.get(word, label) == label else SOMEONE
    return labels
