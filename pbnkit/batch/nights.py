"""A night's files, sorted into its results and its deals."""

from collections.abc import Mapping

from msgspec.structs import replace

from pbnkit.batch.parts import Part
from pbnkit.batch.pipeline import OnFinding, Pipeline
from pbnkit.model.errors import PbnkitError
from pbnkit.model.record import Record
from pbnkit.model.wording import in_a_list
from pbnkit.scoring.roles import HANDS, RESULTS, roles_of

_NAMED = 5  # files in one refusal


class Night:
    """`chosen` gives the roles of some files, by name. The others' come from what they hold."""

    def __init__(self, pipeline: Pipeline, chosen: Mapping[str, str], on_finding: OnFinding) -> None:
        self._files: dict[str, list[Record]] = {}
        for file, made in pipeline.made(Part.records, on_finding):
            records = self._files.setdefault(file.name, [])
            records += (replace(record, source=f"#{file.number}") for record in made)
        self.roles = roles_of(self._files, chosen)
        self.summary = pipeline.summary

    def files(self, role: str) -> list[str]:
        return [each.file for each in self.roles if each.role == role]

    def results(self) -> list[Record]:
        if not self.files(RESULTS):
            raise PbnkitError(self._lack())
        return self._records(RESULTS)

    def hands(self) -> list[Record] | None:
        return self._records(HANDS) or None

    def _records(self, role: str) -> list[Record]:
        return [record for name in self.files(role) for record in self._files[name]]

    def _lack(self) -> str:
        if able := [each.file for each in self.roles if RESULTS in each.choices]:
            return f"no file is taken as the results. Take {in_a_list(able[:_NAMED], 'or')} as the results"
        names = list(self._files)
        more = [f"{len(names) - _NAMED:,} more"] if len(names) > _NAMED else []
        return (
            f"there are no results in {in_a_list(names[:_NAMED] + more, 'or') if names else 'these files'}. "
            "Add the file that your scoring program exports, as USEBIO, PBN or CSV, or a match in LIN"
        )
