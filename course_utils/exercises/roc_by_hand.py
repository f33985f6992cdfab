"""Chapter 6: ROC by hand."""

from typing import Any

import numpy as np
from sklearn.metrics import auc, roc_auc_score, roc_curve
from sklearn.naive_bayes import GaussianNB

from course_utils.exercises import Array, Cases, Exercise, Question, Rng, same, shapes

Curve = tuple[Array, Array]
TIES = "When scores tie"


def ranked_rows(rng: Rng, n: int, positives: int, levels: int = 0) -> dict[str, Array]:
    """Shuffled labels, with scores that tend to favour the positives. `levels` makes them tie."""
    y_true = rng.permutation(np.arange(n) < positives).astype(int)
    rank = np.argsort(np.argsort(y_true + rng.normal(size=n)))
    values = np.sort(rng.choice(np.arange(1, 1000), size=levels or n, replace=False)) / 1000
    return dict(y_true=y_true, scores=values[rank * len(values) // n])


def rows(y_true: list[int], scores: list[float]) -> dict[str, Array]:
    return dict(y_true=np.array(y_true), scores=np.array(scores))


# ---------------------------------------------------------------------------------------------
rates_at = Exercise(
    "rates_at",
    section="One threshold, one point",
    returns=shapes.several(fpr=shapes.number, tpr=shapes.number),
    by_hand=["sklearn.metrics"],
    hints=[
        "First decide which rows are flagged. Then ask about each true class separately.",
        "Comparing `scores` with `threshold` gives an array of True and False, and `y_true == 0` "
        "picks out the negatives. What share of those rows is flagged?",
    ],
)


@rates_at.cases("A threshold between scores")
def between_scores(rng: Rng) -> Cases:
    yield rows([0, 0, 0, 0, 1, 1, 1], [0.1, 0.2, 0.3, 0.7, 0.4, 0.8, 0.9]) | dict(threshold=0.5)
    for n, positives in (11, 4), (20, 13), (31, 9), (45, 17):
        case = ranked_rows(rng, n, positives)
        yield case | dict(threshold=round(np.sort(case["scores"])[n // 3] + 0.0005, 4))


@rates_at.cases("A threshold on a score, or beyond them all")
def on_a_score(rng: Rng) -> Cases:
    yield rows([0, 0, 1], [0.2, 0.5, 0.5]) | dict(threshold=0.5)
    for n, positives in (12, 5), (25, 8):
        case = ranked_rows(rng, n, positives, levels=4)
        yield case | dict(threshold=np.unique(case["scores"])[2].item())
    for threshold in 0.0, 1.0:
        yield ranked_rows(rng, 7, 3) | dict(threshold=threshold)


def _counts(y_true: Array, flagged: Array) -> Array:
    """tn, fp, fn, tp"""
    return np.bincount(2 * y_true + flagged, minlength=4)


def _rates(y_true: Array, flagged: Array) -> tuple[float, float]:
    tn, fp, fn, tp = _counts(y_true, flagged)
    return fp / (fp + tn), tp / (tp + fn)


@rates_at.mistake(
    "A score that equals the threshold is left unflagged. The rule is at or above, so compare "
    "with `>=`. It matters because a curve takes its thresholds from the scores themselves."
)
def strictly_above(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    return _rates(y_true, scores > threshold)


@rates_at.mistake("You always cut at 0.5. Use `threshold`: moving it is what moves the point.")
def always_half(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    return _rates(y_true, scores >= 0.5)


@rates_at.mistake(
    "You index with the labels themselves, and NumPy reads 0 and 1 as row positions. To pick out "
    "a class, compare first: `y_true == 1` or `y_true == 0`."
)
def labels_as_positions(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    return np.mean(scores[~y_true] >= threshold), np.mean(scores[y_true] >= threshold)


@rates_at.symptom(
    "You flag the low scores, or count the rows that are not flagged. A high score means "
    "positive, and both rates are shares of a class that are flagged."
)
def flags_low_scores(yours: Any, expected: Any) -> bool:
    return same(yours, 1 - np.array(expected))


@rates_at.symptom(
    "Your first number is the specificity, the share of negatives that you leave alone. The false "
    "positive rate is the share that you flag."
)
def specificity_for_fpr(yours: Any, expected: Any) -> bool:
    return same(yours, (1 - expected.fpr, expected.tpr))


@rates_at.symptom(
    "Your second number is the share of positives that you miss. The true positive rate is the "
    "share that you flag."
)
def miss_rate_for_tpr(yours: Any, expected: Any) -> bool:
    return same(yours, (expected.fpr, 1 - expected.tpr))


@rates_at.symptom(
    "Your two rates always add up to 1, but neither follows from the other. FPR is a share of the "
    "negatives and TPR a share of the positives, so count each in its own class."
)
def rates_add_to_one(yours: Any, expected: Any) -> bool:
    return same(sum(yours), 1) and any(np.isclose(yours, expected))


@rates_at.symptom("These are the counts FP and TP. Divide each by the size of its true class.")
def counts_for_rates(yours: Any, expected: Any, y_true: Array) -> bool:
    return same(yours, expected * np.bincount(y_true))


@rates_at.symptom(
    "You divide by the number of all rows. Each rate is a share of one true class, which is what "
    "keeps it from depending on how common that class is."
)
def share_of_all_rows(yours: Any, expected: Any, y_true: Array) -> bool:
    return same(yours, expected * np.bincount(y_true) / len(y_true))


@rates_at.symptom(
    "A denominator counts predictions, as precision does. ROC rates divide by the true classes: "
    "FP by all the negatives, FP + TN, and TP by all the positives, TP + FN."
)
def share_of_predictions(yours: Any, expected: Any, y_true: Array) -> bool:
    fp, tp = flagged = expected * np.bincount(y_true)
    unflagged = len(y_true) - flagged.sum()
    fn = y_true.sum() - tp
    fprs = expected.fpr, fp / (fp + tp), fp / unflagged, fn / unflagged
    return any(same(yours, (fpr, tpr)) for fpr in fprs for tpr in (expected.tpr, tp / (fp + tp)))


@rates_at.symptom(
    "A count is divided by the size of the other class. False positives come from the negatives, "
    "and true positives from the positives."
)
def share_of_other_class(yours: Any, expected: Any, y_true: Array) -> bool:
    sizes = np.bincount(y_true)
    return all(np.isclose(yours, expected) | np.isclose(yours, expected * sizes / sizes[::-1]))


# ---------------------------------------------------------------------------------------------
q_lower_threshold = Question(
    "q_lower_threshold",
    section="One threshold, one point",
    explanations=dict(
        a="For FPR to fall, a flagged negative would have to lose its flag. Can a score that "
        "cleared the old threshold fail to clear a lower one?",
        b="The threshold may pass no score at all, or only the scores of one class. Think about "
        "what each rate does then.",
        c="Every flagged row stays flagged, and the class sizes are fixed. So the point can only "
        "move up, right, or not at all.",
        d="The model's quality decides how the curve bends. The direction of travel comes from "
        "the rule for flagging alone, even with random scores.",
    ),
)

# ---------------------------------------------------------------------------------------------
positive_scores = Exercise(
    "positive_scores",
    section="The two columns of `predict_proba`",
    returns=shapes.numbers,
    hints=[
        "The column you want depends on the model. Which attribute lists its labels in order?",
        "Find the position of `pos_label` in `model.classes_`, and take that column.",
    ],
)


def fitted_on(rng: Rng, labels: list[Any], pos_label: Any) -> dict[str, Any]:
    model = GaussianNB().fit(rng.normal(size=(8 * len(labels), 1)), np.tile(labels, 8))
    return dict(model=model, X=rng.randint(-15, 16, size=(4, 1)) / 10, pos_label=pos_label)


@positive_scores.cases("Two classes")
def two_classes(rng: Rng) -> Cases:
    model = GaussianNB().fit([[1], [5], [3], [7]], ["healthy", "healthy", "cancer", "cancer"])
    yield dict(model=model, X=np.array([[1.0], [2.0], [3.0]]), pos_label="cancer")
    yield fitted_on(rng, ["spam", "ham"], "spam")
    yield fitted_on(rng, [0, 1], 1)
    yield fitted_on(rng, [0, 1], 0)
    yield fitted_on(rng, [1, 2], 1)


@positive_scores.cases("More classes")
def more_classes(rng: Rng) -> Cases:
    for pos_label in "cat", "dog", "owl":
        yield fitted_on(rng, ["owl", "cat", "dog"], pos_label)


@positive_scores.mistake(
    "You always take the first column. That suits `cancer`, and breaks every model whose positive "
    "label sorts later. Look `pos_label` up in `model.classes_`."
)
def first_column(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X)[:, 0]


@positive_scores.mistake(
    "You still take the second column, whichever label owns it. Look `pos_label` up in "
    "`model.classes_`."
)
def second_column(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X)[:, 1]


@positive_scores.mistake(
    "You use the label as a column number. That works only for the labels 0, 1, 2 and so on. The "
    "column is the label's position in `model.classes_`."
)
def label_as_position(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X)[:, pos_label]


@positive_scores.mistake(
    "You take each row's highest probability. That is the model's confidence in whichever class "
    "it prefers, so a sure negative gets a high score too."
)
def highest_probability(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X).max(axis=1)


@positive_scores.mistake(
    "The values are right, but they come as a table with one column, which is what indexing with "
    "a mask or a list gives. Index with a single position, or flatten with `ravel()`."
)
def table_of_one_column(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X)[:, model.classes_ == pos_label]


@positive_scores.symptom(
    "These are decisions, not scores. `predict` has already applied a threshold and lost the "
    "ranking. Take a column of `predict_proba`."
)
def hard_labels(yours: Array) -> bool:
    return same(yours, yours.round())


@positive_scores.symptom(
    "You return the probability that a row is not `pos_label`, which ranks the rows backwards."
)
def other_class(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@positive_scores.symptom(
    "You return the column of another class. Do not assume that there are two, or which comes "
    "first: take the position of `pos_label` in `model.classes_`."
)
def wrong_column(yours: Array, model: Any, X: Array) -> bool:
    return any(same(yours, column) for column in model.predict_proba(X).T)


@positive_scores.symptom(
    "You return a row of `predict_proba`: every class for one sample. You want a column, one "
    "class for every sample, as in `[:, column]`."
)
def row_for_column(yours: Array, model: Any, X: Array) -> bool:
    return any(same(yours, row) for row in model.predict_proba(X))


@positive_scores.symptom(
    "You do not return one score for each row of `X`. Every row has a probability of `pos_label`, "
    "whichever class is predicted for it. Select a column, and keep all the rows."
)
def rows_lost(yours: Array, X: Array) -> bool:
    return len(yours) != len(X)


@positive_scores.error(
    "You look for a label in a list that does not hold it. Look for `pos_label` itself, and in "
    "`model.classes_`, the only list that is sure to match the columns."
)
def label_not_listed(error: str) -> bool:
    return "not in list" in error


@positive_scores.error("`classes_` is a NumPy array. Make a list of it before you call `index`.")
def array_has_no_index(error: str) -> bool:
    return "no attribute 'index'" in error


# ---------------------------------------------------------------------------------------------
roc_points = Exercise(
    "roc_points",
    section="Every threshold at once",
    returns=shapes.several(fpr=shapes.numbers, tpr=shapes.numbers),
    by_hand=["sklearn.metrics"],
    picture="roc",
    hints=[
        "Which thresholds give different points? List them for the example in the task.",
        "`np.unique(scores)` gives each distinct score once, lowest first. You need them the "
        "other way round.",
        "Start two lists with a 0 in each. For each distinct score, highest first, append the "
        "two rates at that threshold. You wrote that part in `rates_at`.",
    ],
)


@roc_points.cases("Distinct scores")
def distinct_scores(rng: Rng) -> Cases:
    yield rows([0, 1, 0], [0.6, 0.9, 0.2])
    yield rows([1, 0, 1, 0, 1], [0.3, 0.8, 0.7, 0.1, 0.5])
    for n, positives in (8, 3), (15, 9), (30, 7):
        yield ranked_rows(rng, n, positives)


@roc_points.cases("Tied scores")
def tied_scores(rng: Rng) -> Cases:
    yield rows([1, 0], [0.5, 0.5])
    yield rows([0, 1, 1, 0, 0], [1.0, 1.0, 1.0, 0.0, 0.0])
    for n, positives, levels in (9, 4, 3), (24, 15, 5), (40, 11, 9):
        yield ranked_rows(rng, n, positives, levels)


@roc_points.cases("Scores on any scale")
def any_scale(rng: Rng) -> Cases:
    yield rows([0, 1, 1, 0], [-2.0, 3.0, -0.5, 1.5])
    case = ranked_rows(rng, 12, 5)
    yield case | dict(scores=40 * case["scores"] - 20)
    yield case | dict(scores=case["scores"] / 1e9)


@roc_points.mistake(
    "You go through the scores lowest first, so you flag the least likely rows first. Start with "
    "the highest: `np.argsort` and `np.unique` both sort upwards."
)
def lowest_first(y_true: Array, scores: Array) -> Curve:
    return roc_curve(y_true, -scores, drop_intermediate=False)[:2]


@roc_points.mistake(
    "You flag the rows in the order they arrive. Put them in order of score first, and move the "
    "labels with the scores."
)
def not_sorted(y_true: Array, scores: Array) -> Curve:
    return roc_curve(y_true, -np.arange(len(scores)), drop_intermediate=False)[:2]


@roc_points.mistake(
    "You keep one row for each score and throw the others away. Tied rows share a point, but "
    "every one of them counts towards it.",
    see=TIES,
)
def tied_rows_dropped(y_true: Array, scores: Array) -> Array:
    distinct, kept = np.unique(scores, return_index=True)
    return np.transpose([(0, 0), *(_rates(y_true[kept], distinct >= t) for t in distinct[::-1])])


def points(curve: Any) -> list[tuple[float, float]]:
    return list(zip(*np.round(curve, 9).tolist()))


@roc_points.symptom(
    "`fpr` and `tpr` have different lengths. Each point needs a value in both, the origin included."
)
def unequal_lengths(yours: Any) -> bool:
    return len(yours.fpr) != len(yours.tpr)


@roc_points.symptom(
    "The curve does not start at (0, 0). Even the highest score flags a row when it is the "
    "threshold, so the point for flagging nobody has to be added."
)
def no_origin(yours: Any, expected: Any) -> bool:
    return points(yours) == points(expected)[1:]


@roc_points.symptom(
    "Only your first point is wrong. A fixed threshold, such as 1, cannot be trusted to flag "
    "nobody, since a score can be that high or higher. Add the point (0, 0) yourself.",
    see=TIES,
)
def starts_at_one(yours: Any, expected: Any) -> bool:
    return points(yours)[1:] == points(expected)[1:]


@roc_points.symptom(
    "The curve stops short of (1, 1): the lowest score is never flagged. Compare with `>=` rather "
    "than `>`, and let the loop reach the last score."
)
def never_flags_all(yours: Any, expected: Any) -> bool:
    return points(yours) in (points(expected)[:-1], [(0, 0), *points(expected)[:-1]])


@roc_points.symptom(
    "These are the running counts. Divide FP by the number of negatives and TP by the number of "
    "positives, so that the curve ends at (1, 1)."
)
def counts_for_curve(yours: Any, expected: Any, y_true: Array) -> bool:
    return same(yours, expected * np.bincount(y_true)[:, np.newaxis])


@roc_points.symptom(
    "Each point counts only the rows that have exactly that score. A threshold flags all the "
    "higher scores too, so take running sums."
)
def no_running_sums(yours: Any, expected: Any) -> bool:
    return same(np.cumsum(yours, axis=1), expected)


@roc_points.symptom(
    "The steps are in the right places, but the curve does not end at (1, 1), so a denominator is "
    "wrong. Divide FP by the number of negatives and TP by the number of positives."
)
def wrong_denominator(yours: Any, expected: Any) -> bool:
    return same([rate / rate[-1] for rate in yours], expected)


@roc_points.symptom(
    "Your first sequence is the specificity, which falls from 1 to 0. The curve needs the false "
    "positive rate, the share of negatives that are flagged."
)
def specificity_across(yours: Any, expected: Any) -> bool:
    return same(np.array(yours)[:, 1:], np.array([1 - expected.fpr, expected.tpr])[:, 1:])


@roc_points.symptom(
    "The points are right but out of order. Begin at (0, 0), then take the distinct scores from "
    "highest to lowest, so that neither rate ever falls."
)
def out_of_order(yours: Any, expected: Any) -> bool:
    return sorted(points(yours)) == points(expected)


@roc_points.symptom(
    "You try a fixed grid of thresholds. A grid repeats some points and steps over others. The "
    "curve changes only at a score, so use the distinct scores as thresholds.",
    see=TIES,
)
def threshold_grid(yours: Any, expected: Any, y_true: Array) -> bool:
    on_the_curve = set(points(yours)) <= set(points(expected))
    return on_the_curve and len(yours.fpr) in (10, 11, 12, 20, 21, 22, 50, 51, 100, 101, 102, 1001)


@roc_points.symptom(
    "The curve has the right shape, but some points appear twice. Use each distinct score once, "
    "and add only the origin: the lowest score already gives (1, 1).",
    see=TIES,
)
def repeated_points(yours: Any, expected: Any) -> bool:
    return list(dict.fromkeys(points(yours))) == points(expected)


@roc_points.symptom(
    "Your points lie on the curve, but some are missing. Every distinct score gives one, even in "
    "the middle of a straight run, and however close it is to the next score."
)
def missing_points(yours: Any, expected: Any) -> bool:
    return len(yours.fpr) > 1 and set(points(yours)) < set(points(expected))


@roc_points.symptom(
    "Of the rows that share a score, you count only one, as a dict from score to label would. "
    "Tied rows give one point, but every one of them is flagged and counted.",
    see=TIES,
)
def tied_rows_lost(yours: Any, y_true: Array, scores: Array) -> bool:
    flagged = np.bincount(y_true) @ np.array(yours)
    return len(set(scores)) < len(scores) and same(flagged, np.arange(len(set(scores)) + 1))


@roc_points.symptom(
    "You keep one point for each score, but take it before the whole tie has been counted. Keep "
    "the running sums at the last row of each run of equal scores.",
    see=TIES,
)
def first_of_tie(yours: Any, y_true: Array, scores: Array) -> bool:
    flagged = np.bincount(y_true) @ np.array(yours)
    firsts = [np.sum(scores > score) + 1 for score in np.unique(scores)[::-1]]
    return same(flagged, [0, *firsts])


@roc_points.symptom(
    "You add a point for each row, so the curve depends on the order of tied rows. A threshold "
    "cannot separate equal scores: they are flagged together, and give one point.",
    see=TIES,
)
def point_per_row(yours: Any, y_true: Array, scores: Array) -> bool:
    flagged = np.bincount(y_true) @ np.array(yours)
    return len(set(scores)) < len(scores) and same(flagged, np.arange(len(scores) + 1))


# ---------------------------------------------------------------------------------------------
auc_trapezoid = Exercise(
    "auc_trapezoid",
    section="The area",
    returns=shapes.number,
    by_hand=[
        "sklearn.metrics",
        "numpy.trapezoid",
        "scipy.integrate.trapezoid",
        "scipy.integrate.cumulative_trapezoid",
    ],
    hints=[
        "Each pair of neighbouring points has one trapezoid under it. Add up their areas.",
        "Between points `i` and `i + 1`, the width comes from `fpr` and the two heights from "
        "`tpr`.",
    ],
)


@auc_trapezoid.cases("Curves with slopes")
def sloping_curves(rng: Rng) -> Cases:
    yield dict(fpr=np.array([0, 0.25, 1]), tpr=np.array([0, 0.75, 1]))
    for n, bend in (2, 3), (4, 2), (9, 0.4), (25, 2):
        fpr, tpr = (np.sort(rng.choice(np.arange(1, 100), n, replace=False)) / 100 for _ in "xy")
        yield dict(fpr=np.r_[0, fpr**bend, 1], tpr=np.r_[0, tpr, 1])


@auc_trapezoid.cases("Curves with upright steps")
def upright_steps(rng: Rng) -> Cases:
    yield dict(fpr=np.array([0, 0, 0.5, 0.5, 1]), tpr=np.array([0, 0.25, 0.25, 1, 1]))
    yield dict(fpr=np.array([0.0, 0, 1]), tpr=np.array([0.0, 1, 1]))
    for levels in 0, 12:
        case = ranked_rows(rng, 30, 11, levels)
        fpr, tpr, _ = roc_curve(case["y_true"], case["scores"], drop_intermediate=False)
        yield dict(fpr=fpr, tpr=tpr)


@auc_trapezoid.mistake(
    "You use rectangles as tall as each segment's left end, which misses the triangle under every "
    "slope. Use the mean of the two heights."
)
def left_rectangles(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ tpr[:-1])


@auc_trapezoid.mistake(
    "You use rectangles as tall as each segment's right end, which adds a triangle above every "
    "slope and flatters the model. Use the mean of the two heights."
)
def right_rectangles(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ tpr[1:])


@auc_trapezoid.mistake(
    "You subtract the two heights, which gives only the triangle on top of each trapezoid. Add "
    "them, and halve the sum."
)
def triangles_only(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ np.diff(tpr) / 2)


@auc_trapezoid.mistake(
    "The last segment is left out. A curve of `n` points has `n - 1` segments: check where your "
    "loop or slice ends."
)
def last_segment_lost(fpr: Array, tpr: Array) -> float:
    return auc(fpr[:-1], tpr[:-1])


@auc_trapezoid.mistake(
    "The first segment, from (0, 0), is left out. Check where your loop or slice starts."
)
def first_segment_lost(fpr: Array, tpr: Array) -> float:
    return auc(fpr[1:], tpr[1:])


@auc_trapezoid.mistake(
    "This is the last trapezoid alone. Start a total before the loop, and add to it with `+=`."
)
def last_segment_only(fpr: Array, tpr: Array) -> float:
    return auc(fpr[-2:], tpr[-2:])


@auc_trapezoid.mistake(
    "This is the first trapezoid alone. If `return` is inside your loop, move it out."
)
def first_segment_only(fpr: Array, tpr: Array) -> float:
    return auc(fpr[:2], tpr[:2])


@auc_trapezoid.mistake(
    "You use `fpr` itself as the width, which reaches all the way back to 0. A segment's width is "
    "the difference between neighbouring values of `fpr`."
)
def position_as_width(fpr: Array, tpr: Array) -> float:
    return float(fpr[1:] @ (tpr[1:] + tpr[:-1]) / 2)


@auc_trapezoid.mistake(
    "Only one of the two heights is halved. Put brackets round their sum before you divide."
)
def one_height_halved(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ (tpr[1:] + tpr[:-1] / 2))


@auc_trapezoid.mistake(
    "Only one of the two heights is halved. Put brackets round their sum before you divide."
)
def other_height_halved(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ (tpr[:-1] + tpr[1:] / 2))


@auc_trapezoid.symptom(
    "You treat all segments as equally wide. They are not: each width is the difference between "
    "neighbouring values of `fpr`."
)
def equal_widths(yours: float, tpr: Array) -> bool:
    inner = tpr.sum() - 0.5
    return any(same(yours, area) for area in (inner, inner / (len(tpr) - 1), tpr.mean()))


@auc_trapezoid.symptom("The area is doubled. You add the two heights; halve that sum.")
def not_halved(yours: float, expected: float) -> bool:
    return same(yours, 2 * expected)


@auc_trapezoid.symptom(
    "This is the area above the curve, so the axes are swapped. Widths come from `fpr`, and "
    "heights from `tpr`."
)
def area_above(yours: float, expected: float) -> bool:
    return same(yours, 1 - expected)


@auc_trapezoid.symptom("The sign is wrong. A width is the later `fpr` minus the earlier one.")
def negative_widths(yours: float, expected: float) -> bool:
    return same(yours, -expected)


@auc_trapezoid.symptom(
    "The area is 0.5 too small. If your loop starts at 0 and looks at `i - 1`, that is position "
    "-1, the last point, and you add a segment from (1, 1) back to (0, 0)."
)
def wraps_round(yours: float, expected: float) -> bool:
    return same(yours, expected - 0.5)


@auc_trapezoid.symptom("You average the trapezoids. The area is their sum.")
def mean_of_areas(yours: float, expected: float, fpr: Array) -> bool:
    return same(yours, expected / (len(fpr) - 1))


@auc_trapezoid.symptom(
    "You get slopes right, and not upright steps. Keep all the points that share an `fpr`, in the "
    "order given. The step has no area, but one segment ends at its foot and the next starts at "
    "its top."
)
def upright_steps_lost(fpr: Array) -> bool:
    return len(set(fpr)) < len(fpr)


@auc_trapezoid.error(
    "A curve of `n` points has only `n - 1` segments, and your code steps past the last one or "
    "pairs arrays of those two lengths."
)
def one_segment_too_many(error: str) -> bool:
    return "out of bounds" in error or "could not be broadcast" in error


# ---------------------------------------------------------------------------------------------
auc_by_pairs = Exercise(
    "auc_by_pairs",
    section="What the area means",
    returns=shapes.number,
    by_hand=["sklearn.metrics"],
    hints=[
        "Separate the scores of the positives from those of the negatives. How many pairs are "
        "there?",
        "Compare every positive with every negative, with two loops or by broadcasting. Add 1 "
        "for a win and 0.5 for a tie, then divide by the number of pairs.",
    ],
)


@auc_by_pairs.cases("Distinct scores")
def distinct_pairs(rng: Rng) -> Cases:
    yield rows([1, 0, 1, 0, 0], [0.9, 0.6, 0.4, 0.3, 0.1])
    yield rows([0, 1, 1, 0], [2.5, -1.0, 1.5, 0.5])
    for n, positives in (9, 4), (16, 11), (33, 8):
        yield ranked_rows(rng, n, positives)


@auc_by_pairs.cases("Tied and nearly tied scores")
def tied_pairs(rng: Rng) -> Cases:
    yield rows([1, 0], [0.5, 0.5])
    yield rows([1, 0, 0, 1], [0.7, 0.7, 0.2, 0.9])
    for n, positives, levels in (12, 5, 3), (35, 22, 6):
        yield ranked_rows(rng, n, positives, levels)
    case = ranked_rows(rng, 14, 5)
    yield case | dict(scores=case["scores"] / 1e9)


def _margins(y_true: Array, scores: Array) -> Array:
    return np.subtract.outer(scores[y_true == 1], scores[y_true == 0])


@auc_by_pairs.mistake(
    "You count a tie as a loss. A model that gives everyone the same score is guessing and should "
    "get 0.5, not 0. Count half a win."
)
def tie_as_loss(y_true: Array, scores: Array) -> float:
    return float(np.mean(_margins(y_true, scores) > 0))


@auc_by_pairs.mistake(
    "You count a tie as a win, so a model that gives everyone the same score would be perfect. "
    "Count half a win."
)
def tie_as_win(y_true: Array, scores: Array) -> float:
    return float(np.mean(_margins(y_true, scores) >= 0))


@auc_by_pairs.mistake(
    "You count a tie as a win and then add a half as well. Compare with `>` for the wins."
)
def tie_counted_twice(y_true: Array, scores: Array) -> float:
    margins = _margins(y_true, scores)
    return np.mean(margins >= 0) + np.mean(margins == 0) / 2


@auc_by_pairs.mistake(
    "You leave tied pairs out altogether. They stay among the pairs, each as half a win."
)
def ties_left_out(y_true: Array, scores: Array) -> float:
    margins = _margins(y_true, scores)
    return np.mean(margins[margins != 0] > 0)


@auc_by_pairs.mistake(
    "You treat scores that are merely close as tied. Only order matters, however small the "
    "scores are, so test for a tie with `==`."
)
def close_as_tied(y_true: Array, scores: Array) -> float:
    return roc_auc_score(y_true, scores.round(7))


@auc_by_pairs.mistake(
    "You turn the scores into decisions first, which throws their order away. Compare the scores "
    "themselves."
)
def thresholded(y_true: Array, scores: Array) -> float:
    return roc_auc_score(y_true, scores >= 0.5)


@auc_by_pairs.mistake(
    "You pair the first positive with the first negative, the second with the second, and so on. "
    "Every positive has to meet every negative."
)
def zipped(y_true: Array, scores: Array) -> float:
    return float(np.mean(np.diagonal(_margins(y_true, scores)) > 0))


@auc_by_pairs.mistake(
    "You count a pair only when its positive row comes before its negative row. The order of the "
    "rows means nothing: every positive has to meet every negative."
)
def positive_row_first(y_true: Array, scores: Array) -> float:
    earlier = _margins(y_true, np.arange(len(y_true))) < 0
    return float(np.mean(_margins(y_true, scores)[earlier] > 0))


@auc_by_pairs.symptom(
    "You count the pairs in which the negative scores higher, which gives 1 minus the AUC."
)
def counts_losses(yours: float, expected: float) -> bool:
    return same(yours, 1 - expected)


@auc_by_pairs.symptom(
    "The wins are right, but they are not divided by the number of pairs. That is the number of "
    "positives times the number of negatives."
)
def wrong_pair_count(yours: float, expected: float, y_true: Array) -> bool:
    negatives, positives = np.bincount(y_true)
    n, wins = len(y_true), expected * positives * negatives
    divisors = 1, n, n * n, n * (n - 1), n * (n - 1) / 2, positives, negatives
    return any(same(yours, wins / divisor) for divisor in divisors)


@auc_by_pairs.symptom(
    "You get it right when all the scores differ, and not when some are equal. Rows that share a "
    "score each keep their own pairs, and a tied pair adds exactly a half. If you work with ranks, "
    "give tied rows their mean rank."
)
def ties_mishandled(scores: Array) -> bool:
    return len(set(scores)) < len(scores)


@auc_by_pairs.error(
    "Comparing two flat arrays pairs them off position by position. To compare every positive "
    "with every negative, make one of them a column, or use two loops."
)
def flat_comparison(error: str) -> bool:
    return "could not be broadcast" in error


# ---------------------------------------------------------------------------------------------
q_auc_meaning = Question(
    "q_auc_meaning",
    section="What the area means",
    explanations=dict(
        a="That is accuracy, which needs a threshold and depends on how common the disease is. "
        "The AUC involves neither.",
        b="The AUC is the share of positive-negative pairs that are put in the right order.",
        c="That is precision. With a rare disease it can be very low while the AUC is high, "
        "because even a small share of the many healthy patients outnumbers the sick.",
        d="That is a claim about the values of the scores. Dividing them all by 100 would change "
        "it and leave the AUC as it was.",
    ),
)
