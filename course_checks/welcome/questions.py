"""What to say about each option of the chapter's questions."""

from course_checks import Question

q_stale_answer = Question(
    "q_stale_answer",
    section="Try, check, mend",
    explanations=dict(
        a="Saving matters for `course status` and for handing in. `check` looks at what is in "
        "Python's memory, not at the file.",
        b="Python knows only the version that you last ran. Run the cell, then the check.",
        c="Check as often as you like. Nothing counts your tries.",
    ),
)
