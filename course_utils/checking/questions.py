"""Judge the answer to a question: a letter, a number or a few sentences."""

import re
import textwrap
from typing import Any
from unicodedata import normalize

from course_utils.checking.exercise import Number, Question, Written
from course_utils.checking.key import Key, sealed
from course_utils.checking.plain import same
from course_utils.checking.verdict import Verdict, not_attempted
from course_utils.language import say


def judge_question(question: Question, key: Key, reading: dict[str, Any]) -> Verdict:
    """A key with no `choice`, as in a hand-out, can only record the answer."""
    given = reading.get("choice")
    if isinstance(given, list) and len(given) == 1:
        [given] = given
    if reading.get("untouched") or (isinstance(given, str) and not re.search(r"[^\W_]", given)):
        return not_attempted(question)
    if isinstance(question, Written):
        return _written(question, given)
    return (_number if isinstance(question, Number) else _letter)(question, key, given)


def _written(question: Written, text: Any) -> Verdict:
    if not isinstance(text, str):
        return Verdict(question, "wrong", say("Write your answer as text, between the quotes."))
    message = say("Your answer is recorded. The checker does not judge written answers.")
    return Verdict(question, "recorded", message, given=textwrap.dedent(text).strip())


def _number(question: Any, key: Key, number: Any) -> Verdict:
    if type(number) not in (int, float):
        return Verdict(question, "wrong", say("Answer with one number, without quotes."))
    given = f"{number:g}"
    if "choice" not in key:
        return _recorded(question, given)
    is_count = isinstance(key["choice"], int)
    if same(number, key["choice"], 0 if is_count else question.tolerance):
        return Verdict(question, "passed", points=question.points, given=given)
    verdict = Verdict(question, "wrong", section=question.section, given=given)
    if same(number / 100, key["choice"], question.tolerance):
        verdict.message, verdict.mistake = say("Give a share, not a percentage."), "percent"
    else:
        verdict.message = say("{given} is not the right number.", given=given)
    return verdict


def _letter(question: Question, key: Key, text: Any) -> Verdict:
    letter = re.sub(r"[\W_]", "", normalize("NFKC", text)).lower() if isinstance(text, str) else ""
    if letter not in question.explanations:
        options = ", ".join(f'"{option}"' for option in question.explanations)
        message = say("Answer with one letter in quotes: {options}.", options=options)
        return Verdict(question, "wrong", message)
    if "choice" not in key:
        return _recorded(question, letter)
    why = say(question.explanations[letter])
    if sealed(question, letter) == key["choice"]:
        return Verdict(question, "passed", why, question.points, given=letter)
    mistake = f"option_{letter}"
    return Verdict(question, "wrong", why, 0, mistake, question.section, given=letter)


def _recorded(question: Question, given: str) -> Verdict:
    message = say(
        "Your answer, `{given}`, is recorded. You will learn whether it is right with your marks.",
        given=given,
    )
    return Verdict(question, "recorded", message, given=given)
