"""Answers as learners might write them, one module a chapter. All are model-labelled."""

from collections import defaultdict

RIGHT = defaultdict(list)
WRONG = defaultdict(list)


def right(exercise):
    def register(function):
        RIGHT[exercise].append(function)
        return function

    return register


def wrong(exercise, diagnosis):
    """`diagnosis` is the id that the checker has to give, or "" where it has to give none."""

    def register(function):
        WRONG[exercise].append((function, diagnosis))
        return function

    return register
