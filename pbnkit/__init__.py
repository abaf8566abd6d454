"""Convert, deal and validate contract-bridge hand records."""

from importlib import import_module
from typing import TYPE_CHECKING

from pbnkit.model.version import VERSION

if TYPE_CHECKING:
    from pbnkit.api import deal, odds, read, validate, write
    from pbnkit.dealer.odds import Odds
    from pbnkit.model.calls import Call, Contract
    from pbnkit.model.cards import Card, Strain
    from pbnkit.model.deal import Deal, Hand
    from pbnkit.model.errors import PbnkitError
    from pbnkit.model.finding import Finding
    from pbnkit.model.record import Comment, Irregularity, Note, Par, Record, Result, Teams
    from pbnkit.model.seats import Seat, Vulnerable

__version__ = VERSION
__all__ = [
    "Call",
    "Card",
    "Comment",
    "Contract",
    "Deal",
    "Finding",
    "Hand",
    "Irregularity",
    "Note",
    "Odds",
    "Par",
    "PbnkitError",
    "Record",
    "Result",
    "Seat",
    "Strain",
    "Teams",
    "Vulnerable",
    "deal",
    "odds",
    "read",
    "validate",
    "write",
]
# Searched in order. Nothing is loaded until it is used, so that the command starts quickly.
_MODULES = [
    "model.errors",
    "model.calls",
    "model.deal",
    "model.finding",
    "model.record",
    "api",
    "dealer.odds",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module in _MODULES if name in __all__ else ():
            if found := getattr(import_module(f"pbnkit.{module}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'pbnkit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
