"""A copy of a Pipeline with one setting changed."""

from typing import Any

from sklearn.impute import KNNImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, RobustScaler

from course_checks import Answer, Cases, Exercise, Facts, Rng
from course_checks.pipeline.shared import has_learned, outline, share_a_step, steps_of

SETTINGS = "Reaching inside"

with_neighbours = Exercise(
    "with_neighbours",
    section=SETTINGS,
    compare=False,
    form="an unfitted copy of the Pipeline",
    hints=[
        "There are two faults. Whose setting is `n_neighbors`? And which object does `set_params` "
        "change?",
        "Start with `clone(pipeline)`. The last step's name is `pipeline.steps[-1][0]`, and the "
        "step itself is `pipeline[-1]`.",
    ],
)


@with_neighbours.cases("Pipelines with different step names")
def named_steps(rng: Rng) -> Cases:
    two = Pipeline([("scale", MinMaxScaler()), ("model", KNeighborsClassifier())])
    yield dict(pipeline=two, k=3)
    last = f"vote{rng.randint(100)}", KNeighborsClassifier(2, weights="distance")
    # This imputer has an `n_neighbors` of its own, which has to stay as it is.
    steps = [("fill", KNNImputer(n_neighbors=4)), ("scale", RobustScaler()), last]
    yield dict(pipeline=Pipeline(steps), k=rng.randint(6, 40))
    yield dict(pipeline=Pipeline([("alone", KNeighborsClassifier(p=1))]), k=1)


def settings_of(pipeline: Any) -> list[Any]:
    """Name, kind and settings of each step."""
    if not isinstance(pipeline, Pipeline):
        return []
    return [
        [name, type(step).__name__, {key: str(value) for key, value in step.get_params().items()}]
        for name, step in pipeline.steps
    ]


@with_neighbours.probe()
def compare_settings(answer: Answer, pipeline: Pipeline, k: int) -> Facts:
    before = settings_of(pipeline)
    changed = answer(pipeline, k)
    return dict(
        result=outline(changed),
        before=before,
        after=settings_of(pipeline),
        returned=settings_of(changed),
        itself=changed is pipeline,
        shares=share_a_step(changed, pipeline),
        fitted=any(map(has_learned, steps_of(changed))),
    )


@with_neighbours.fault(
    "This is not a Pipeline. `set_params` returns the object that it was called on, so on one "
    "step it returns that step alone. Return the whole chain."
)
def returns_no_pipeline(returned: list[Any]) -> bool:
    return not returned


@with_neighbours.fault(
    "You return the caller's own Pipeline. `set_params` works in place and `=` only gives an "
    "object a second name, so neither makes a copy. Start from `clone(pipeline)`.",
    central=True,
)
def no_copy(itself: bool) -> bool:
    return itself


@with_neighbours.fault(
    "Your Pipeline is new, but it holds a step of the old one, so changing or fitting either "
    "affects both. `clone` copies the steps as well.",
    central=True,
)
def shallow_copy(shares: bool) -> bool:
    return shares


@with_neighbours.fault(
    "The caller's Pipeline is different afterwards. Copy first, and then change only the copy.",
    central=True,
)
def original_changed(before: list[Any], after: list[Any]) -> bool:
    return before != after


@with_neighbours.fault("The copy is fitted. Return it unfitted: the caller chooses the rows.")
def copy_fitted(fitted: bool) -> bool:
    return fitted


@with_neighbours.fault(
    "The last step of the copy does not have `n_neighbors` equal to `k`. The setting belongs to "
    "that step, not to the Pipeline round it, and it has to be set on the copy that you return."
)
def neighbours_not_set(returned: list[Any], k: int) -> bool:
    return returned[-1][2].get("n_neighbors") != str(k)


@with_neighbours.fault(
    "An earlier step has a setting called `n_neighbors` too, and you change that as well. This is "
    "why an address starts with a step's name. Set it on the last step alone."
)
def earlier_step_set(returned: list[Any], k: int) -> bool:
    return any(settings.get("n_neighbors") == str(k) for _, _, settings in returned[:-1])


@with_neighbours.fault(
    "More than `n_neighbors` has changed. Building a step afresh loses its other settings, and "
    "building the chain afresh can lose steps or their names. Copy it, and set the one value."
)
def other_settings_lost(returned: list[Any], before: list[Any], k: int) -> bool:
    *others, (name, kind, settings) = before
    return returned != [*others, [name, kind, settings | {"n_neighbors": str(k)}]]


with_neighbours.error_with(
    "n_neighbours'",
    id="british_spelling",
    message="scikit-learn spells the setting `n_neighbors`, with no u.",
)

with_neighbours.error_with(
    "n_neighbors' for estimator Pipeline",
    id="no_step_prefix",
    message="The Pipeline does not know which step this setting is for. Write the step's name, two "
    "underscores and `n_neighbors`, or call `set_params` on the step itself.",
)


@with_neighbours.error(
    "This Pipeline has no step of that name. The last step can be called anything, so read its "
    "name from `pipeline.steps` and build the key as a string, or reach the step by position."
)
def step_name_assumed(error: str) -> bool:
    unknown = error.startswith("ValueError: Invalid parameter") and "estimator Pipeline" in error
    return unknown or error.startswith("KeyError") or error.startswith("AttributeError: model")


with_neighbours.error_with(
    "Invalid parameter 'n_neighbors'",
    id="not_the_last_step",
    message="You set `n_neighbors` on a step that is not the last. There can be any number of "
    "steps, so count from the end, with `-1`.",
)

with_neighbours.error_with(
    "'tuple' object has no attribute",
    id="pair_for_step",
    message="Each item of `steps` is a `(name, step)` pair. `pipeline[-1]` is the step alone.",
)

with_neighbours.error_with(
    "set_params() takes 1 positional",
    id="dict_not_unpacked",
    message="`set_params` takes keyword arguments. Unpack a dict with two stars: "
    "`set_params(**{key: value})`.",
)

with_neighbours.error_with(
    "object has no attribute 'copy'",
    "object has no attribute 'clone'",
    id="no_copy_method",
    message="An estimator has no method that copies it. `clone` is a function: `clone(pipeline)`.",
)

with_neighbours.error_with(
    "does not support item assignment",
    id="step_replaced",
    message="A step cannot be replaced in this way, and a new one would lose its other settings. "
    "Call `set_params` on the copy's own last step.",
)
