"""A board as the page draws it."""

from pbnkit.model.card_question import CASE_TAG
from pbnkit.model.record import Record
from pbnkit.publish.prose import joined
from pbnkit.publish.view import view_of


def diagram(record: Record) -> dict[str, object]:
    view = view_of(record)
    return {
        "number": record.number,
        "title": joined(view.title, view.room),
        "case": record.tags.get(CASE_TAG, ""),
        "facts": view.facts,
        "dealer": view.dealer,
        "seats": view.seats,
        "auction": view.auction,
        "result": view.result,
        "comments": [comment.text for comment in view.commentary],
        "question": view.question,
        "answers": view.answers,
    }
