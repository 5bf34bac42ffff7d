import html
import json
import pathlib
import pickle
import re

import numpy as np
import pytest

import tilescope as ts


@pytest.fixture
def wrong(matrix):
    copy = matrix.copy()
    copy[:, 512:] = 0
    return copy


def test_a_report_is_what_the_command_line_gives(cli, matrix, wrong):
    np.save("a.npy", wrong)
    np.save("b.npy", matrix)
    report = ts.diff("a.npy", pathlib.Path("b.npy"), rtol=1e-3)
    assert f"{report}\n" == cli("diff", "a.npy", "b.npy", "--rtol", "1e-3").stdout
    assert report.to_dict() == json.loads(cli("diff", "a.npy", "b.npy", "--rtol", "1e-3", "--json").stdout)
    in_memory = ts.diff(wrong, matrix, rtol=1e-3)
    assert not in_memory and not in_memory.passed
    assert in_memory.to_dict()["metrics"] == report.to_dict()["metrics"]
    assert [each.kind for each in in_memory.findings] == [each["kind"] for each in report.to_dict()["findings"]] != []


def test_an_error_has_the_message_of_the_command_line(cli):
    pathlib.Path("cut.npy").write_bytes(b"\x93NUMPY\x01")
    with pytest.raises(ts.Error) as caught:
        ts.load("cut.npy")
    assert cli("info", "cut.npy").stderr == f"error: {caught.value}\n"


def test_assert_close_says_what_is_wrong(matrix, wrong):
    ts.assert_close(matrix, matrix.astype(np.float64))
    ts.assert_close(wrong, matrix, a_view="x[:, :512]", b_view="x[:, :512]")
    with pytest.raises(AssertionError, match="512–519"):
        ts.assert_close(wrong, matrix)
    with pytest.raises(AssertionError, match="SHAPE MISMATCH"):
        ts.assert_close(matrix[:7], matrix)


def test_a_baseline_may_be_an_array(matrix):
    exact = matrix.astype(np.float64)
    report = ts.diff(exact * 1.03, exact, baseline=exact * 1.02)
    assert report.passed and report.to_dict()["baseline"]["rel_l2_ratio"] == pytest.approx(1.5)


def test_runs_are_compared_and_checked(cli):
    cli("example", "--runs", "-o", ".")
    report = ts.diff("npu", "golden")
    assert report.to_dict()["first_divergence"] == ts.check("npu").to_dict()["first_divergence"] == "block3_add"
    assert "256 mismatches" in report.findings[0].message
    dump = next(pathlib.Path("npu").glob("Add.block3_add*"))
    assert "256 mismatches" in ts.check(dump).findings[0].message
    assert ts.load(f"{dump}::output.0").size == 31360


def page_of(report):
    return html.unescape(re.search('srcdoc="([^"]*)"', report._repr_html_())[1])


def test_a_notebook_gets_heatmaps_of_the_values_that_were_compared(matrix, wrong):
    assert page_of(ts.diff(matrix, matrix)).count("<img") == 1
    assert page_of(ts.diff(matrix, matrix.astype(np.float32) * 1.0001)).count("<img") == 3
    report = ts.diff(wrong, matrix)
    assert page_of(report).count("<img") == 3
    assert "to see it" not in page_of(report)
    wrong[0] = 5
    assert report._repr_html_() is None


def test_a_report_can_go_to_another_process(matrix, wrong):
    report = ts.diff(wrong, matrix)
    sent = pickle.dumps(report)
    assert len(sent) < matrix.nbytes / 10
    assert pickle.loads(sent).to_dict() == report.to_dict()
