"""The chapter's questions, with what to say about each option."""

from course_checks import Question, Written

q_scaler_with_typo = Question(
    "q_scaler_with_typo",
    section="Four scalers",
    explanations=dict(
        a="The deviation squares each distance. This one value takes it from about 0.1 to more "
        "than 5, so the real heights end up some 50 times closer together.",
        b="They do stay between 0 and 1, but the slip is now the maximum. All the real heights "
        "are squeezed below 0.01.",
        c="Reading every row is not the same as being moved by every row. Which summaries of a "
        "column stay put when its largest value grows?",
        d="The median and the middle half depend on the order of the values, so it makes no "
        "difference how far out the slip is. The slip itself stays, and still needs mending.",
    ),
)

q_safe_before_split = Question(
    "q_safe_before_split",
    section="Target encoding first",
    explanations=dict(
        a="The logarithm of one income depends on no other row. Nothing is learned, so nothing "
        "can leak.",
        b="The median is learned from the rows, held-out ones included. The harm is usually "
        "small, as with scaling, but it belongs inside the fold.",
        c="That is feature selection, and it reads the held-out labels. It is the leak that "
        "found skill in pure noise.",
        d="A cap fixed in advance would be safe. A percentile is learned from the column, so the "
        "held-out rows help to decide what happens to the training rows.",
    ),
)

q_shuffle_test_misses = Question(
    "q_shuffle_test_misses",
    section="Two tests for your own code",
    explanations=dict(
        a="The selection would find columns that happen to agree with the shuffled labels, and "
        "the score would stay high. The table in this section shows it.",
        b="A scaler never reads the labels, so it cannot help a model to predict shuffled ones. "
        "It takes tampering with the held-out rows to find this leak.",
        c="The copies are made after the shuffle, so they share a label. The forest would still "
        "recognise them, and the score would stay high.",
        d="The test catches leaks that carry held-out labels into training. Does every step that "
        "learns from the rows read their labels?",
    ),
)

w_skill_from_noise = Written(
    "w_skill_from_noise",
    section="Selecting features first",
    hints=["Two steps learn here. Which rows, and which labels, did the first one see?"],
)
