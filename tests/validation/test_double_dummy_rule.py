import pytest

import pbnkit
from pbnkit.batch import findings as job
from tests.laws.tables import findings, said


@pytest.mark.solver
def test_a_wrong_double_dummy_table():
    suits = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    head = f'[Deal "{suits}"]\n[OptimumResultTable "Declarer;Denomination;Result"]\nN S 13\n'
    assert said(head, select="double-dummy") == []
    (found,) = findings(head + "E H 12\nW C 0\n", select="double-dummy")
    message = "East makes 13 tricks in hearts, not 12; 2 of the table's figures are wrong"
    assert (found.code, found.severity, found.line, found.message) == ("double-dummy", "error", 2, message)


@pytest.mark.solver
def test_a_deal_goes_to_one_worker_however_many_tables_played_it(monkeypatch):
    suits = "E:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    game = f'[Deal "{suits}"]\n[OptimumResultTable "Declarer;Denomination;Result"]\nE S 12\n\n'
    sent, solve = [], job._tables
    with monkeypatch.context() as patch:
        patch.setattr(job, "_tables", lambda deals: sent.extend(deals) or solve(deals))
        assert len(list(pbnkit.validate(game.encode() * 9, select="double-dummy"))) == 9
    assert len(sent) == 1
    assert len(list(pbnkit.validate(game.encode() * 9, select="double-dummy", jobs=2))) == 9
