"""What the engine gives any exercise, shown on one that declares very little."""

import numpy as np
import pytest

from course_checks import Exercise, Number, Question, Written, shapes
from course_utils import feedback
from course_utils.checking.judge import blame_earlier, judge
from course_utils.checking.key import make_key
from course_utils.checking.observe import observers
from tests.support import define, verdict_of

tails = Exercise(
    "tails",
    section="Tails",
    hints=[],
    returns=shapes.several(below=shapes.number, above=shapes.number),
    form="two shares",
)


@tails.cases("Ordinary", points=2)
def ordinary(rng):
    for n in 7, 13, 29:
        yield dict(values=rng.uniform(size=n), low=0.3, high=0.55)


@tails.cases("At the limits")
def at_the_limits(rng):
    yield dict(values=np.array([1.0, 2, 3, 4, 4, 5, 6]), low=2, high=4)


@tails.mistake("You divide by `n - 1`.")
def divisor_short(values, low, high):
    return right(values, low, high) * len(values) / (len(values) - 1)


@tails.mistake("A value at `low` is not below it.", central=True)
def low_included(values, low, high):
    return np.mean(values <= low), np.mean(values > high)


def right(values, low, high):
    return np.array([np.mean(values < low), np.mean(values > high)])


def judged(task, reference, answer):
    observed = [observe(answer) for observe in observers(task, 1)]
    return judge(task, make_key(task, reference, 1), observed)


def through(change, function=right):
    return judged(tails, right, lambda *case: change(np.array(function(*case))))


SLIPS = {
    "wrong_order": (lambda result: result[::-1], "come as `above, below`"),
    "percent": (lambda result: 100 * result, "100 times"),
    "one_minus": (lambda result: 1 - result, "1 minus"),
    "negated": (lambda result: -result, "signs"),
    "rounded": (lambda result: result.round(3), "rounded"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_named_alone_and_on_top_of_a_known_mistake(slip):
    change, words = SLIPS[slip]
    alone, both = through(change), through(change, divisor_short)
    assert (alone.mistake, both.mistake) == (slip, "divisor_short")
    assert words in alone.message and "two things" not in alone.message
    assert words in both.message and "You divide" in both.message


def test_two_slips_are_both_named():
    message = through(lambda result: 100 * result[::-1]).message
    assert "100 times" in message and "come as" in message


def test_rounded_percentages_are_two_slips():
    message = through(lambda result: (100 * result).round(1)).message
    assert "100 times" in message and "rounded" in message


def test_the_result_that_is_already_right_is_named():
    verdict = through(lambda result: [result[0], np.sin(result[1])])
    assert verdict.mistake == ""
    assert "You have `below` right, and not yet `above`." in verdict.message


def test_a_near_miss_is_not_taken_for_a_misconception_and_shows_its_digits():
    verdict = through(lambda result: result / (1 + 1e-5))
    assert verdict.mistake == "slightly_off"
    yours, expected = (line.split()[1:] for line in feedback.as_text(verdict).splitlines()[-3:-1])
    assert yours != expected and yours[0].startswith("below=")


def test_a_wrong_form_is_explained_in_the_tasks_words():
    assert "The task asks for two shares. Your function returns the single number" in (
        through(np.sum).message
    )


def test_a_mean_in_place_of_fold_scores_is_called_that():
    body = "return cross_val_score(make_pipeline(StandardScaler(), model), X, y, cv=cv).mean()"
    source = (
        f"from sklearn.pipeline import make_pipeline\ndef scaled_cv_scores(model, X, y, cv): {body}"
    )
    message = verdict_of("scaled_cv_scores", define("scaled_cv_scores", source)).message
    assert message == (
        "The task asks for one accuracy for each fold. Your function returns only their mean."
    )


def sorts_its_input(values, low, high):
    values.sort()
    return right(values, low, high)


@pytest.mark.parametrize(
    ("answer", "points"),
    [
        (right, 3),
        (lambda values, low, high: right(values, low, high - 1e-9), 2),  # an edge
        (sorts_its_input, 2),  # a side effect
        (low_included, 0),  # what the exercise is about, though it shows only at an edge
        (divisor_short, 0),  # the ordinary cases
    ],
)
def test_partial_credit(answer, points):
    assert judged(tails, right, answer).points == points


def test_an_answer_that_fails_through_an_earlier_one_says_so_and_blames_nothing_else():
    source = """
def standardize(a, b):
    return [((X - a.mean(0)) / a.std(0)).round(2) for X in (a, b)]

def scaled_cv_scores(model, X, y, cv):
    parts = [(standardize(X[a], X[b]), y[a], y[b]) for a, b in cv.split(X, y)]
    return [clone(model).fit(A, ya).score(B, yb) for (A, B), ya, yb in parts]
"""
    later = define("scaled_cv_scores", source)
    verdicts = [
        verdict_of("standardize", later.__globals__["standardize"]),
        verdict_of("scaled_cv_scores", later),
    ]
    blame_earlier(verdicts)
    assert [verdict.through for verdict in verdicts] == ["", "standardize"]
    assert verdicts[1].message == (
        "Your function calls `standardize`, which is itself not yet right. Mend that first, then "
        "check this one again."
    )


@pytest.mark.parametrize(
    ("reference", "given", "status", "mistake"),
    [
        (0.4567, 0.457, "passed", ""),
        (0.4567, np.float32(0.4567), "passed", ""),
        (0.4567, 0.46, "wrong", ""),
        (0.4567, 45.67, "wrong", "percent"),
        (0.4567, "0.4567", "wrong", ""),
        (np.int64(1000), 1000.0, "passed", ""),
        (np.int64(1000), 1001, "wrong", ""),
        (1, True, "wrong", ""),
    ],
)
def test_a_number(reference, given, status, mistake):
    verdict = judged(Number("n", "Tails"), reference, given)
    assert (verdict.status, verdict.mistake) == (status, mistake)


@pytest.mark.parametrize(
    ("given", "status"), [("\n  Luck.\n", "recorded"), ("\n \n", "not_attempted"), (3, "wrong")]
)
def test_a_written_answer_earns_nothing_by_itself(given, status):
    verdict = judged(Written("w", "Tails"), "Model.", given)
    assert (verdict.status, verdict.points) == (status, 0)


def test_a_key_without_the_answer_only_records_a_letter():
    question = Question("q", "Tails", dict(a="Yes.", b="No."))
    verdicts = [judge(question, {}, [observers(question, 1)[0](letter)]) for letter in "aB"]
    assert [(v.status, v.given, v.points) for v in verdicts] == [
        ("recorded", "a", 0),
        ("recorded", "b", 0),
    ]
