"""What to say about each option of the chapter's questions."""

from course_checks import Question, Written

q_lower_threshold = Question(
    "q_lower_threshold",
    section="One threshold, one point",
    explanations=dict(
        a="For FPR to fall, a flagged negative would have to lose its flag. Can a score that "
        "cleared the old threshold fail to clear a lower one?",
        b="The threshold may pass no score at all, or only the scores of one class. Think about "
        "what each rate does then.",
        c="Every flagged row stays flagged, and the class sizes are fixed. So the point can only "
        "move up, right, or not at all.",
        d="The model's quality decides how the curve bends. The direction of travel comes from "
        "the rule for flagging alone, even with random scores.",
    ),
)

q_auc_meaning = Question(
    "q_auc_meaning",
    section="What the area means",
    explanations=dict(
        a="That is accuracy, which needs a threshold and depends on how common the disease is. "
        "The AUC involves neither.",
        b="The AUC is the share of positive-negative pairs that are put in the right order.",
        c="That is precision. With a rare disease it can be very low while the AUC is high, "
        "because even a small share of the many healthy patients outnumbers the sick.",
        d="That is a claim about the values of the scores. Dividing them all by 100 would change "
        "it and leave the AUC as it was.",
    ),
)

w_shuffled_area = Written(
    "w_shuffled_area",
    section="When scores tie",
    hints=["How many different scores can a small tree give? Which points can a threshold reach?"],
)
