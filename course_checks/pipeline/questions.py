"""What to say about each option of the chapter's questions."""

from course_checks import Question, Written

FOLDS = "What is fitted when"

q_scaler_fit_count = Question(
    "q_scaler_fit_count",
    section=FOLDS,
    explanations=dict(
        a="A scaler fitted once on all 1,000 rows would have learned from every validation row. "
        "That is the leak which the Pipeline is there to prevent.",
        b="200 is the size of a validation fold. Does anything get fitted on those rows?",
        c="Validation rows are transformed with numbers that were learned elsewhere. Fitting "
        "again on them would put them on a different scale from the one the model knows.",
        d="Each fold gets a fresh copy of the whole chain, fitted on the other four folds. The "
        "Pipeline that you passed in is never fitted at all.",
    ),
)

q_pipeline_protects = Question(
    "q_pipeline_protects",
    section="What a Pipeline cannot stop",
    explanations=dict(
        a="A Pipeline takes the folds that it is given. If they put one patient on both sides, "
        "the model can still recognise that patient.",
        b="The median is learned from the rows. Inside a Pipeline it is learned again in each "
        "fold, from the training rows alone. The other three are faults of the folds or the data.",
        c="That column is as good in the validation rows as in the training rows, so no way of "
        "fitting exposes it. Only knowing when it is recorded does.",
        d="Which rows are training rows is settled before the Pipeline sees any. It knows nothing "
        "about their dates.",
    ),
)

w_genes_outside = Written(
    "w_genes_outside",
    section="Every step that learns goes inside",
    hints=[
        "Which labels were read when the genes were chosen? Which steps does each fold fit again?"
    ],
)
