"""What several of this chapter's exercises use."""

from typing import Any

from course_checks import Rng, shapes
from course_utils.checking.plain import OBJECT
from course_utils.language import say

Settings = dict[str, Any]


def settings(value: Any) -> Settings:
    if not isinstance(value, dict) or OBJECT in value:
        problem = say("expected a dict of settings, got {got}.", got=shapes.describe(value))
        raise shapes.Misshapen(problem)
    return value


def shuffled(rng: Rng, kind: Any, k: int) -> Any:
    return kind(k, shuffle=True, random_state=int(rng.randint(1000, 9999)))
