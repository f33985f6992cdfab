"""The chapter's questions, with what to say about each option."""

from course_checks import Question, Written

q_worst_clinic = Question(
    "q_worst_clinic",
    section="The worst of many groups",
    explanations=dict(
        a="The interval would be fair for a clinic chosen in advance. Of 60 such intervals, about "
        "three miss by luck alone, and you went looking for the lowest.",
        b="A small clinic can have a real problem. Its size makes the score noisy, which is a "
        "reason to get more evidence, and no proof that all is well.",
        c="New patients had no part in picking the clinic, so their score is free of the luck "
        "that put it last. If it is low again, the problem is real.",
        d="A bootstrap redraws the same unlucky patients, so it centres on the same low score. It "
        "knows nothing of the 59 clinics that you passed over.",
    ),
)

q_prevalence_shift = Question(
    "q_prevalence_shift",
    section="When the world shifts",
    explanations=dict(
        a="Precision mixes the two classes. With five times as many sick patients, far more of "
        "the alarms are true, though the model has not changed.",
        b="Sensitivity is worked out among the sick alone, and they look as they did. Does it "
        "matter to that share how many of them there are?",
        c="The AUC compares one sick patient with one healthy one. It does not depend on how many "
        "there are of each.",
        d="Specificity is worked out among the healthy alone, and they look as they did. Which of "
        "the four numbers counts patients of both kinds?",
    ),
)

w_photographs_interval = Written(
    "w_photographs_interval",
    section="Rows that come in clusters",
    hints=["If the study were run again, what would be drawn afresh: photographs or patients?"],
)
