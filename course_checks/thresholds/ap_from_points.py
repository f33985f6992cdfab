"""Average precision from the points of a curve."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes

ap_from_points = Exercise(
    "ap_from_points",
    section="Average precision",
    returns=shapes.number,
    by_hand=["sklearn.metrics"],
    form="one number, the average precision",
    hints=[
        "Every point has a rectangle, the first one included. How wide is each, and how tall?",
        "A width is this point's recall minus the one before, with 0 before the first. The height "
        "is this point's precision.",
    ],
)


def curve_of(recall: Any, precision: Any) -> dict[str, Array]:
    return dict(recall=np.array(recall, dtype=float), precision=np.array(precision, dtype=float))


@ap_from_points.cases("Ordinary curves", points=0.5)
def any_curve(rng: Rng) -> Cases:
    yield curve_of([0.25, 0.5, 1], [1, 0.5, 0.4])
    yield curve_of([0.5, 0.5, 0.75, 1], [0.8, 0.4, 0.5, 0.2])
    yield curve_of([0.5, 0.5, 1, 1], [1, 0.5, 2 / 3, 0.5])
    for n in 5, 12:
        hits = np.cumsum(rng.randint(0, 4, n)) + 1
        yield curve_of(hits / hits[-1], hits / (hits + np.cumsum(rng.randint(1, 5, n))))


@ap_from_points.cases("A single point, and a false alarm on top", points=0.5)
def odd_curves(rng: Rng) -> Cases:
    yield curve_of([1], [0.2])
    yield curve_of([0, 0.5, 1, 1], [0, 0.5, 2 / 3, 0.5])


@ap_from_points.mistake(
    "The first rectangle is missing. Recall starts from 0, so the first point gains all of its "
    "recall. `np.diff` alone gives one width too few."
)
def first_step_lost(recall: Array, precision: Array) -> float:
    return float(np.diff(recall) @ precision[1:])


@ap_from_points.mistake(
    "The last rectangle is missing. There is one for every point: check where your loop ends."
)
def last_step_lost(recall: Array, precision: Array) -> float:
    return float(np.diff(recall, prepend=0)[:-1] @ precision[:-1])


@ap_from_points.mistake(
    "You raise each precision to the best one that comes later. Some benchmarks do, but it fills "
    "in the teeth and flatters the model. Use each point's own precision."
)
def interpolated(recall: Array, precision: Array) -> float:
    return float(np.diff(recall, prepend=0) @ np.maximum.accumulate(precision[::-1])[::-1])


@ap_from_points.mistake(
    "For the first point you subtract position -1, which is the last recall. The recall before "
    "the first point is 0."
)
def wraps_round(recall: Array, precision: Array) -> float:
    return float((recall - np.roll(recall, 1)) @ precision)


@ap_from_points.mistake(
    "You take the plain mean of the precisions where recall rises. That works only while every "
    "gain is the same size, and tied scores can make them differ. Weight each by its gain."
)
def equal_gains(recall: Array, precision: Array) -> float:
    return precision[np.diff(recall, prepend=0) > 0].mean()


@ap_from_points.mistake(
    "Where points share a recall, you keep the last of them. The first is the one that gains the "
    "recall, so its precision is the height."
)
def last_of_equal_recall(recall: Array, precision: Array) -> float:
    heights = dict(zip(recall, precision))
    return float(np.diff(list(heights), prepend=0) @ list(heights.values()))


@ap_from_points.symptom(
    "You go wrong only on a curve of one point. It needs no special care: that point gains all "
    "of its recall, so it has a rectangle too."
)
def single_point(recall: Array) -> bool:
    return len(recall) == 1


@ap_from_points.symptom(
    "You use trapezoids. Precision does not move in a straight line between points, so they can "
    "be far out. Use rectangles as tall as the precision at the new point."
)
def trapezoids(yours: float, recall: Array, precision: Array) -> bool:
    starts = -precision[0], 0, 1, precision[0]  # the first stands for no opening segment
    areas = (np.trapezoid(np.r_[start, precision], np.r_[0, recall]) for start in starts)
    return any(same(abs(yours), area) for area in areas)


@ap_from_points.symptom(
    "You multiply each gain in recall by the precision of the point before. Use the precision at "
    "the point that makes the gain."
)
def earlier_precision(yours: float, recall: Array, precision: Array) -> bool:
    later_steps = np.diff(recall) @ precision[:-1]
    return any(same(yours, later_steps + recall[0] * start) for start in (0, 1, precision[0]))


@ap_from_points.symptom(
    "Your first rectangle does not have the first point's precision as its height. That need not "
    "be 1, since the highest score may be shared with a negative."
)
def first_height(yours: float, expected: float, recall: Array, precision: Array) -> bool:
    heights = 1, (1 + precision[0]) / 2
    return any(same(yours, expected + recall[0] * (height - precision[0])) for height in heights)


@ap_from_points.symptom(
    "You return a single rectangle. Add each one to the total with `+=`, and return after the loop."
)
def one_rectangle(yours: float, recall: Array, precision: Array) -> bool:
    last_gain = recall[-1] - np.r_[0, recall][-2]
    return same(yours, recall[0] * precision[0]) or same(yours, last_gain * precision[-1])


@ap_from_points.symptom(
    "You take the plain mean of the precisions. Weight each by the recall that its point gains, so "
    "that a point which finds no new positive counts for nothing."
)
def plain_mean(yours: float, precision: Array) -> bool:
    return same(yours, precision.mean())


@ap_from_points.symptom(
    "You multiply by the recall itself, which counts earlier positives again at every point. Use "
    "the recall gained since the point before. In a loop, remember to update that earlier value."
)
def recall_for_gain(yours: float, recall: Array, precision: Array) -> bool:
    return any(same(yours, recall @ precision / n) for n in (1, len(recall), recall.sum()))


@ap_from_points.symptom(
    "You divide by the number of points. The gains in recall already add up to 1, so the sum of "
    "the rectangles is the average."
)
def averaged_twice(yours: float, expected: float, recall: Array, precision: Array) -> bool:
    totals = expected, expected - recall[0] * precision[0]  # with or without the first rectangle
    return any(same(yours * n, total) for total in totals for n in (len(recall), len(recall) - 1))


@ap_from_points.symptom("The axes are swapped. Widths come from recall, heights from precision.")
def axes_swapped(yours: float, recall: Array, precision: Array) -> bool:
    steps = np.diff(precision) @ recall[1:]
    areas = steps + precision[0] * recall[0], steps, np.trapezoid(recall, precision)
    return any(same(abs(yours), abs(area)) for area in areas)


@ap_from_points.symptom(
    "Your result is negative, and no rectangle can be. A gain is the later recall minus the "
    "earlier one."
)
def negative_gains(yours: float) -> bool:
    return yours < 0


ap_from_points.error_with(
    "could not be broadcast",
    "out of bounds",
    "not aligned",
    "mismatch in its core",
    id="one_width_short",
    message="Your widths and heights do not line up. `n` points have `n - 1` gaps between them, "
    "and the first point needs a width too, measured from recall 0.",
)
