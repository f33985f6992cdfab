"""What to say about each option of the chapter's questions."""

from course_checks import Question, Written
from course_checks.capstone.shared import COLUMNS, HAND_IN

q_usable_column = Question(
    "q_usable_column",
    section=COLUMNS,
    explanations=dict(
        a="A limit on the AUC would throw out strong, honest columns and let weak leaks through. "
        "A high score is a reason to investigate, and no more.",
        b="Cross-validation holds out rows, and a held-out row still has all its columns. A leak "
        "of this kind raises the score in every fold.",
        c="A Pipeline controls which rows each step learns from. It cannot know when a value was "
        "written down.",
        d="It is a fact about how the data is made, so no score can settle it. Ask whoever keeps "
        "the records, and ask too whether values are corrected later.",
    ),
)

q_forecast_after_search = Question(
    "q_forecast_after_search",
    section=HAND_IN,
    explanations=dict(
        a="Time order stops each model from seeing the future. It does not stop you from picking "
        "the pipeline that was luckiest on these months.",
        b="The winner of sixty is partly good and partly lucky, and the luck does not carry over. "
        "Expect a little less, or keep back a last month that has no say in the choice.",
        c="More training rows may help a little, but you have not measured that. And the 0.71 "
        "has a bias of its own, from how it was picked.",
        d="That mean describes sixty pipelines, including poor ones that you will never use. The "
        "forecast is about the one that you hand in.",
    ),
)

w_hospital_stays = Written(
    "w_hospital_stays",
    COLUMNS,
    hints=[
        "Picture the moment of admission. What is on record by then?",
        "Audit the columns, then the folds. Would one fold be spared by a leak in either?",
    ],
)
