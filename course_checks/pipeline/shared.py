"""What several of this chapter's exercises use."""

from typing import Any

from sklearn.pipeline import Pipeline

CHAIN = "One object for the whole chain"

NO_BRACKETS = (
    "A step is a class, where an object made from that class belongs. The brackets are missing: "
    "`MinMaxScaler`, say, is the recipe, and `MinMaxScaler()` is a scaler that can be fitted."
)

# Each version of scikit-learn has its own way to say so.
CLASS_GIVEN = "estimator class instead", "instead of a class", "attribute '_validate_params'"


def steps_of(pipeline: Any) -> list[Any]:
    """The steps in order, with nested Pipelines opened and switched-off steps left out."""
    if not isinstance(pipeline, Pipeline) or not has_names(pipeline):
        off = pipeline is None or (isinstance(pipeline, str) and pipeline == "passthrough")
        return [] if off else [pipeline]
    return [inner for _, step in pipeline.steps for inner in steps_of(step)]


def has_names(pipeline: Pipeline) -> bool:
    return isinstance(pipeline.steps, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str)
        for pair in pipeline.steps
    )


def has_learned(step: Any) -> bool:
    return any(name[-1] == "_" != name[0] for name in getattr(step, "__dict__", ()))


def share_a_step(one: Any, other: Any) -> bool:
    return any(a is b for a in steps_of(one) for b in steps_of(other))


def outline(thing: Any) -> Any:
    """What the learner is shown of a result that should be a Pipeline."""
    parts = steps_of(thing) if isinstance(thing, Pipeline) else [thing]
    return " -> ".join(
        f"the class {part.__name__}" if isinstance(part, type) else type(part).__name__
        for part in parts
    )
