"""What to say about each option of the chapter's questions."""

from course_checks import Question, Written

q_level_learning_curve = Question(
    "q_level_learning_curve",
    section="The learning curve",
    explanations=dict(
        a="The last 4,000 rows changed nothing. The model gets only 0.81 on rows that it has seen, "
        "and more rows will not lift that ceiling.",
        b="Overfitting shows as a training score well above the validation score. How large is "
        "that gap here?",
        c="More folds change how you measure, and give each fit a few more rows. The curve says "
        "that a few more rows make no difference.",
        d="Two level curves, close together and too low, mean that this model has got all it can "
        "from these columns. Change the model or the columns.",
    ),
)

q_after_nesting = Question(
    "q_after_nesting",
    section="Nested cross-validation",
    explanations=dict(
        a="That 0.91 comes from the same folds that chose the winner, so it includes the winner's "
        "luck. Which scores came from rows that had no say in the choice?",
        b="The search on all the rows gives the model. The mean of the outer folds estimates how "
        "well that procedure does on new rows.",
        c="Picking the best outer fold is one more choice made on test rows, and it brings the "
        "optimism back. That fold may simply have had easier rows.",
        d="Folds often disagree when several settings are about as good. The nested score judges "
        "the whole procedure, and does not need one winner.",
        e="That fold picked the same setting, but its score is still one noisy fold's. Every outer "
        "fold tests the same procedure, whichever setting it picks. Use them all.",
    ),
)

q_settle_comparison = Question(
    "q_settle_comparison",
    section="Folds are not independent",
    explanations=dict(
        a="The doubt that remains comes from which 300 rows you happen to have. Only new rows "
        "reduce it.",
        b="Under the root, `1/50 + 1/4` would become `1/5000 + 1/4`. That narrows the interval by "
        "about 4%, because the same rows are used again and again.",
        c="Then the differences also include which model drew the easier splits. Giving up the "
        "pairing adds noise.",
        d="That is a search over seeds with the best result reported, like the lottery of trees. "
        "It finds luck, not evidence.",
    ),
)

w_new_folds_same_rows = Written(
    "w_new_folds_same_rows",
    "The best score is too good",
    hints=[
        "Which patients had a say in choosing the winner? Which are in the new validation folds?",
        "A winner can be lucky in its split, and lucky in its rows. Which does a shuffle undo?",
    ],
)
