"""What one record's traveller gains from scoring, for pages that show the boards one by one."""

from pbnkit.model.record import Record
from pbnkit.model.wording import signed
from pbnkit.scoring.duplicate import Scorer
from pbnkit.scoring.sheet import SheetLine


def scored_columns(record: Record) -> dict[str, list[str]]:
    """A cell for each line, by the column's heading. The method is the file's, as for `score`."""
    lines = Scorer(None, None).sheet([record]).boards[0].traveller
    return {
        "Score": [_score(line) for line in lines],
        "MP": ["–".join(filter(None, line.both_matchpoints)) for line in lines],
        "IMPs": [signed(line.imps) for line in lines],
    }


def _score(line: SheetLine) -> str:
    """The score that is compared, and the file's where that is another."""
    scores = [signed(score) for score in dict.fromkeys([line.score, line.result.score]) if score is not None]
    return "{} (stated {})".format(*scores) if len(scores) == 2 else "".join(scores)
