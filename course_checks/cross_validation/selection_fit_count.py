"""How many fits it takes to select a model and refit it."""

from course_checks import Cases, Exercise, Rng, shapes

selection_fit_count = Exercise(
    "selection_fit_count",
    section="Every row takes a turn",
    returns=shapes.number,
    form="one number, the count of calls to `fit`",
    hints=[
        "How many fits does it take to cross-validate one candidate? Count the strips in the "
        "diagram.",
        "Go through the three steps of the flow chart. Which of them call `fit`, and how often?",
    ],
)


@selection_fit_count.cases("Any number of candidates and folds")
def budgets(rng: Rng) -> Cases:
    yield dict(n_candidates=3, k=5)
    yield dict(n_candidates=2, k=2)
    for _ in range(4):
        yield dict(n_candidates=int(rng.randint(12, 200)), k=int(rng.randint(3, 11)))


@selection_fit_count.mistake(
    "You count the selection, but not the refit. Each of those models missed a fold, so the winner "
    "is fitted once more, on all the training rows."
)
def no_refit(n_candidates: int, k: int) -> int:
    return n_candidates * k


@selection_fit_count.mistake(
    "You count `k` fits for the refit. It uses no folds: it is one fit on all the training rows."
)
def refit_in_folds(n_candidates: int, k: int) -> int:
    return (n_candidates + 1) * k


@selection_fit_count.mistake(
    "You count one fit too many. The refit is one, and the test is none: it only predicts."
)
def testing_as_a_fit(n_candidates: int, k: int) -> int:
    return n_candidates * k + 2


@selection_fit_count.symptom(
    "You count `k - 1` fits for a candidate. That is how many folds one fit trains on. Each of the "
    "`k` folds is held out in turn, and each turn is a fit."
)
def training_folds_counted(yours: float, n_candidates: int, k: int) -> bool:
    return yours - n_candidates * (k - 1) in (0, 1)


@selection_fit_count.symptom(
    "You count an extra fit for every candidate. Only the winner is needed again."
)
def all_refitted(yours: float, n_candidates: int, k: int) -> bool:
    return yours - n_candidates * (k + 1) in (0, 1)


@selection_fit_count.symptom(
    "You count the whole cross-validation more than once. Only step 1 uses the folds and all the "
    "candidates. Steps 2 and 3 have one model between them."
)
def every_step_cross_validated(yours: float, n_candidates: int, k: int) -> bool:
    return any(yours - steps * n_candidates * k in (0, 1) for steps in (2, 3))


@selection_fit_count.symptom(
    "You add candidates and folds, or raise one to the power of the other. Every candidate is "
    "fitted once in every split, so they multiply."
)
def not_multiplied(yours: float, n_candidates: int, k: int) -> bool:
    return any(
        yours - fits in (0, 1) for fits in (n_candidates + k, n_candidates**k, k**n_candidates)
    )
