"""The 33 dementia studies (Mitchell 2009), pooled in one formula that each host must run."""

import csv

import pytest

import posttest

POOLED = '=PTP_LR(LR_POOLED("positive",{},{},{},{},,,,"distribution"),10,100)'
IN_COLUMNS = POOLED.format(*(f"{column}1:{column}33" for column in "ABCD"))


def two_by_two_tables(shared_data):
    with (shared_data / "mada_Dementia.csv").open() as file:
        tables = [[float(row[name]) for name in ("TP", "FN", "FP", "TN")] for row in csv.DictReader(file)]
    assert len(tables) == 33
    return tables


def pooled_in_python(tables):
    ratio = posttest.lr_pooled("positive", *map(list, zip(*tables, strict=True)), output="distribution").distribution
    answer = posttest.ptp_lr(ratio, 10, 100)
    return pytest.approx([answer.estimate, answer.lower, answer.upper], abs=1e-6)
