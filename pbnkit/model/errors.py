"""The exception for a job that cannot run."""

from importlib.util import find_spec


class PbnkitError(Exception):
    """The job cannot run as asked. The message is written for the user."""


def require_extra(extra: str, module: str, job: str) -> None:
    """Stop with the install command unless the extra's module can be imported."""
    if find_spec(module) is None:
        raise PbnkitError(
            f'{job} needs the {extra} extra: in your pbnkit clone, run pip install ".[{extra}]"'
        )
