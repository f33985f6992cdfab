# %% [markdown]
# # Welcome to Honest Evaluation
#
# Getting a classifier to report 95% is easy. Knowing whether to believe it is the hard part, and
# that is what this course teaches. You need basic Python, NumPy and pandas, and to have fitted one
# model before. Allow about two hours for a chapter.
#
# This page takes five minutes and carries no marks. It shows you how the exercises work.
#
# ## Try, check, mend
#
# Run a cell by clicking it and pressing **Shift+Enter**. Start every notebook from the top, because
# later cells need what the first ones import.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import numpy as np

from course_utils import check, hint, progress, solution


# %% [markdown]
# An exercise is a function for you to write or mend. The cell after it checks your function on
# several cases. If something is wrong, it tries to tell you *which* mistake you made.
#
# ### Exercise 0.1: a first check
#
# `accuracy_of(y_true, y_pred)` gets two NumPy arrays of equal length: the true labels and a
# model's predictions. It should return the **accuracy**, the share of predictions that are right,
# as a number from 0 to 1.
#
# The function below does not do that yet. Make a mistake on purpose first: change `!=` to `==`,
# run the cell, run the check, and read what it says. Then mend the rest.

# %%
def accuracy_of(y_true, y_pred):
    return np.sum(y_true != y_pred)


# %%
check("accuracy_of")

# %% [markdown]
# ## When you are stuck
#
# Add a cell and run one of these.
#
# | Run | To get |
# |---|---|
# | `hint("accuracy_of")` | A gentle hint. Run it again for a more specific one |
# | `solution("accuracy_of")` | Our solution and why it works, or a written question's model answer. Worth reading after you pass, too |
#
# Any way of writing a right answer passes: loops, NumPy or pandas. Add cells, helper functions and
# notes as you like. Four things hold for every exercise:
#
# - Keep the function's name, and the order of its parameters.
# - `return` the result. Printing is fine, but it is not an answer.
# - Use the function's parameters, not the notebook's variables, and leave them unchanged.
# - Where a task says **by hand**, do not call the library function that does the whole job.
#
# ### Question 0.2
#
# To answer a question, put a letter between the quotes. Each chapter also ends with a written
# question, which you answer in a few sentences. The checker only records those.
#
# You edit your function and run the check, but the feedback has not changed. What is the likeliest
# cause?
#
# - **(a)** The notebook has not been saved.
# - **(b)** The edited cell has not been run again.
# - **(c)** An exercise is checked only once.

# %%
q_stale_answer = "?"

# %%
check("q_stale_answer")

# %% [markdown]
# ## The chapters
#
# The first six are the core. Take them in order.
#
# 1. [Split](01_split.ipynb): why a model is judged on rows that it has not seen.
# 2. [Cross-validation](02_cross_validation.ipynb): many splits, and which kind to use.
# 3. [Normalization and leakage](03_normalization_leakage.ipynb): how test rows get into training.
# 4. [Pipeline](04_pipeline.ipynb): making the honest way the easy way.
# 5. [Metrics](05_metrics.ipynb): what accuracy hides.
# 6. [ROC by hand](06_roc_by_hand.ipynb): the curve and its area, from sorting and counting.
#
# The second part goes from a score to a decision.
#
# 7. [Tuning and comparing](07_tuning.ipynb): searching without fooling yourself.
# 8. [Thresholds and calibration](08_thresholds.ipynb): where to cut, and what a score means.
# 9. [Capstone](09_capstone.ipynb): audit an analysis of real flights, then forecast your own score.
#
# The third part is for your own work.
#
# 10. [Field guide](10_field_guide.ipynb): which splitter, which metric, and a checklist, on one page.
# 11. [Where it fails](11_where_it_fails.ipynb): whom a model fails, and what happens when the world moves.
# 12. [Audit your own analysis](12_audit_your_own.ipynb): turn the checker on any notebook of yours.
#
# ## Your progress
#
# Come back and run this cell at any time. It marks the chapters saved beside this notebook, as
# `course status` does in a terminal. On Colab, use the same cell at the end of each chapter.

# %%
from course_utils import progress

progress()
