"""Model-labelled answers, as learners might write them."""

from tests.chapters.answers import right, wrong


# accuracy_of --------------------------------------------------------------------------------------
@right("accuracy_of")
def by_loop(y_true, y_pred):
    return sum(1 for a, b in zip(y_true, y_pred) if a == b) / len(y_true)


@right("accuracy_of")
def by_errors(y_true, y_pred):
    return 1 - (y_true != y_pred).mean()


@wrong("accuracy_of", "count_for_share")
def count(y_true, y_pred):
    return (y_true == y_pred).sum()


@wrong("accuracy_of", "counts_errors")
def error_rate(y_true, y_pred):
    return (y_true != y_pred).mean()


@wrong("accuracy_of", "percent")
def in_percent(y_true, y_pred):
    return 100 * (y_true == y_pred).mean()
