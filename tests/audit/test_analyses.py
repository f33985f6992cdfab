"""Eighty model-labelled analyses, half of them sound, written without sight of the audit."""

import subprocess
import sys

import pytest

from tests.benchmarks import audit_accuracy


@pytest.mark.slow
def test_every_labelled_mistake_is_found_and_no_other():
    # In a process of its own, since it forks.
    counts = subprocess.check_output([sys.executable, audit_accuracy.__file__], text=True)
    assert "found 47 of 47 mistakes, with 0 false alarms" in counts


@pytest.mark.slow
def test_folds_of_sparse_counts_are_not_taken_for_each_other():
    command = [sys.executable, audit_accuracy.__file__, audit_accuracy.ANALYSES / "sparse_folds"]
    counts = subprocess.check_output(command, text=True)
    assert "found 1 of 1 mistakes, with 0 false alarms" in counts
