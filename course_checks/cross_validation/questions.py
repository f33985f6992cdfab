"""The chapter's questions, with what to say about each option."""

from course_checks import Question, Written
from course_checks.cross_validation.shared import SPLITTERS

q_spent_test_set = Question(
    "q_spent_test_set",
    section="Choosing spends the test set",
    explanations=dict(
        a="`fit` is not the only way for rows to shape a model. The test rows decided which of the "
        "30 was kept, as they did for the coin flips.",
        b="Each score is part skill and part luck on these rows, and taking the highest favours "
        "good luck. New rows will not repeat it, so expect a lower score.",
        c="Fewer training rows do cost a little, but this very model is the one that will be used. "
        "Think about what taking the highest of 30 noisy scores does.",
        d="A seed makes a result repeatable. It repeats the winner's luck on these rows too, and "
        "does nothing to carry it over to new ones.",
    ),
)

q_ten_shuffle_splits = Question(
    "q_ten_shuffle_splits",
    section=SPLITTERS,
    explanations=dict(
        a="Each split does train on 90% of the rows, just as in 10-fold. The difference lies in "
        "how the ten validation sets relate to each other.",
        b="Within one split the two sides never share a row. Compare the splits with each other.",
        c="That is what `StratifiedShuffleSplit` adds. The plain one never looks at the classes.",
        d="Each split is drawn afresh, so validation sets overlap and about a third of the rows "
        "are in none of them. In 10-fold, each row is validated exactly once.",
    ),
)

q_splitter_for_forecast = Question(
    "q_splitter_for_forecast",
    section="The future in the training rows",
    explanations=dict(
        a="The model will meet known shops on later days, and this split imitates that. The gap "
        "drops the training days whose labels would not be known yet.",
        b="That measures how the model does in a shop that it has never seen, and it still trains "
        "on the very days that it is scored on. Is that how it will be used?",
        c="The class shares would be even, but each validation day would have its neighbours in "
        "the training rows, with almost the same label.",
        d="The validation days would be consecutive, but every split except the last would train "
        "on later days, which the real model can never do.",
    ),
)

w_winning_score = Written(
    "w_winning_score",
    section="Choosing spends the test set",
    hints=[
        "Each of the 40 means is part skill and part luck. Which kind of luck does a winner have?"
    ],
)
