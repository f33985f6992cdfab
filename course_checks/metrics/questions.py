"""What to say about each option of the chapter's questions."""

from course_checks import Question, Written

q_rare_fraud = Question(
    "q_rare_fraud",
    section="When positives are rare",
    explanations=dict(
        a="The model is the same, but one of the three divides by a total that holds rows of both "
        "classes. What happens to that total when the mix changes?",
        b="Sensitivity is a share of the fraud alone. There is less of it, and the model still "
        "finds 95% of what there is.",
        c="There are more false alarms because there are more honest payments. As a share of "
        "those payments they are still 5%.",
        d="In 100,000 payments it flags 95 of the 100 frauds and about 5,000 honest ones, a "
        "precision of about 0.02. The other two each stay within one true class.",
    ),
)

q_mail_filter_metric = Question(
    "q_mail_filter_metric",
    section="Two numbers in one",
    explanations=dict(
        a="Real messages are the negatives, and specificity is the share of them that are left "
        "alone. Keep the sensitivity beside it, or a filter that does nothing will win.",
        b="Spam is the positive class, so this is the share of spam that is caught. A filter that "
        "deleted everything would score 1.",
        c="This gives the two classes equal weight, so catching more spam can make up for "
        "deleting real mail. The owner would not accept that trade.",
        d="F1 takes no account of the true negatives, and those are the real messages that get "
        "through.",
    ),
)

w_accurate_test = Written(
    "w_accurate_test",
    section="Start from the goal",
    hints=["What accuracy would you get with no test at all? Which errors could the 1% be?"],
)
