"""The chapter's questions, with what to say about each option."""

from course_checks import Question, Written

q_steadier_score = Question(
    "q_steadier_score",
    section="How many rows to put aside",
    explanations=dict(
        a="A score is an average over the test rows, and knows nothing of the rows left out. "
        "Work out how many rows each average is taken over.",
        b="It is an average over 10,000 rows against 180, so the luck of single rows cancels out "
        "far better. The share does not come into it.",
        c="Nine right out of ten and 9,000 out of 10,000 are both 0.90. Would you bet as much on "
        "one as on the other?",
        d="Keeping the rows out of training makes a score fair, but not exact. Another draw has "
        "other easy and hard rows in it.",
    ),
)

q_factory_test_set = Question(
    "q_factory_test_set",
    section="The same kind of input",
    explanations=dict(
        a="Most of that test set would be catalogue photos, which the model will never meet at "
        "work. Many of the rest would have a mirrored twin in training.",
        b="That measures how well the model reads catalogues. Their lighting, angles and defects "
        "are not those of the production line.",
        c="These are the right kind of photo, but the model would have learned a near twin of "
        "each. The score would partly measure memory.",
        d="The test photos are like those of real use, and nothing made from them reaches "
        "training. The other photos, their copies and the catalogues can all be learned from.",
    ),
)

q_best_seed = Question(
    "q_best_seed",
    section="One split is one draw",
    explanations=dict(
        a="The best of 200 draws is the split with the easiest test rows, and future patients "
        "will not be chosen that way. Fix the seed beforehand, or report all the scores.",
        b="Anyone can repeat it, and they will repeat the same luck. Does being repeatable make "
        "it a good forecast for new patients?",
        c="With a 90/10 split, any two seeds share most of their training rows, so the models "
        "are much alike. What else does the seed choose?",
        d="Each call to `fit` starts afresh, so nothing carries over from one split to the next. "
        "Every one of the 200 scores is fair when taken alone.",
    ),
)

w_rotated_copies = Written(
    "w_rotated_copies",
    section="The same kind of input",
    hints=["Pick one test image. Where are the other nine versions of it likely to be?"],
)
