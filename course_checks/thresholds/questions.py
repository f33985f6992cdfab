"""What to say about each option of the chapter's questions."""

from course_checks import Question, Written

q_balanced_test_ap = Question(
    "q_balanced_test_ap",
    section="When positives are rare",
    explanations=dict(
        a="The sound parts were dropped at random. Does that change the share of them that a "
        "threshold flags, or the share of the faulty ones?",
        b="A metric describes a model and a set of rows. At any threshold, about 49 of every 50 "
        "false alarms have gone, while every true one remains.",
        c="The AUC is the chance that a random faulty part outranks a random sound one. That does "
        "not depend on how many there are of each.",
        d="Both ROC rates are shares of one class, so they stay. Most false alarms have gone, so "
        "precision soars, to a value that the factory will never see.",
    ),
)

q_halved_probabilities = Question(
    "q_halved_probabilities",
    section="The Brier score",
    explanations=dict(
        a="Halving keeps the order of the rows, which is all that the AUC and AP see. The Brier "
        "score looks at the values, and a forecast of 0.4 now comes true 80% of the time.",
        b="AP tries every distinct score as a threshold. After halving, does any of those "
        "thresholds flag a different set of rows than it did before?",
        c="That would lower the recall of `predict`. The AUC uses every threshold, and depends "
        "only on which rows outrank which.",
        d="The negatives do gain, but the positives lose more. Among rows that are positive with "
        "probability p, the squared error is smallest when you forecast p.",
    ),
)

w_formula_on_weighted_scores = Written(
    "w_formula_on_weighted_scores",
    "Does 0.7 mean 70%?",
    hints=[
        "What does the cost formula assume about a score of 0.01?",
        "What did class weights do to the factory model's mean score, and what to its AUC?",
    ],
)
