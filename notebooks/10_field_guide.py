# %% [markdown]
# # Field guide
#
# The third part of the course is about your own work, and this is the page to keep beside it. Each
# line links to the section that explains it.

# %% [markdown]
# ## Which splitter
#
# Make the held-out rows differ from the training rows in the way that real use will.
#
# | Your rows | Use | See |
# |---|---|---|
# | Unrelated, and very many | One stratified `train_test_split` | [How many rows](01_split.ipynb#How-many-rows-to-put-aside) |
# | Unrelated, and not many | `StratifiedKFold`, shuffled, with a seed | [Choosing a splitter](02_cross_validation.ipynb#Choosing-a-splitter) |
# | So few that one shuffle is luck | `RepeatedStratifiedKFold` | [Choosing a splitter](02_cross_validation.ipynb#Choosing-a-splitter) |
# | Several from each subject, and new subjects to come | `GroupKFold`, with `groups=` | [Subjects](02_cross_validation.ipynb#One-subject-on-both-sides) |
# | In time order, and the future to predict, even for the same subjects | `TimeSeriesSplit`, with a gap until labels are known | [Time](02_cross_validation.ipynb#The-future-in-the-training-rows) |
# | Used to tune as well as to judge | A search inside outer folds, or a locked test set | [Nesting](07_tuning.ipynb#Nested-cross-validation) |

# %% [markdown]
# ## Which metric
#
# Choose it with the goal, before you fit. Report it with a baseline and an interval.
#
# | Your question | Use | See |
# |---|---|---|
# | How often is it right, when all errors cost the same? | Accuracy, beside the majority baseline | [Baselines](01_split.ipynb#A-score-needs-a-baseline) |
# | How many positives does it find, and how many negatives does it clear? | Sensitivity and specificity | [The two rates](05_metrics.ipynb#Sensitivity-and-specificity) |
# | Can I believe an alarm? | Precision, at the real prevalence | [Prevalence](05_metrics.ipynb#When-positives-are-rare) |
# | Does it serve a rare class as well as a common one? | Balanced accuracy, or a macro average | [Averages](08_thresholds.ipynb#More-than-two-classes) |
# | At one threshold, does it find rare positives without many false alarms? | F1, which ignores the true negatives | [Two numbers in one](05_metrics.ipynb#Two-numbers-in-one) |
# | We can follow up only so many alarms. How many will be true? | Precision at that capacity | [Capacity](08_thresholds.ipynb#A-fixed-capacity) |
# | How well does it rank? | ROC AUC, from scores | [The area](06_roc_by_hand.ipynb#What-the-area-means) |
# | How well does it rank rare positives to the top? | Average precision, beside the prevalence | [Average precision](08_thresholds.ipynb#Average-precision) |
# | Where should I cut? | Total cost, on validation rows | [Costs](08_thresholds.ipynb#A-threshold-from-costs) |
# | Are its probabilities true? | A reliability diagram, and the Brier score or log loss | [Brier score](08_thresholds.ipynb#The-Brier-score) |

# %% [markdown]
# ## How sure
#
# | Your question | Use | See |
# |---|---|---|
# | How sure is this score, if the rows are independent? | A Wilson interval for a share, or a bootstrap of rows | [Bootstrap](07_tuning.ipynb#Bootstrap-intervals) |
# | And if they come in clusters, such as days or patients? | A bootstrap of whole clusters | [Clusters](11_where_it_fails.ipynb#Rows-that-come-in-clusters) |
# | Is one way of making a model better than another? | Paired folds, with the corrected standard error | [Comparing](07_tuning.ipynb#Folds-are-not-independent) |
# | Is one fitted model better than another? | A paired bootstrap or, on independent rows, McNemar's test | [Two models](11_where_it_fails.ipynb#Two-models,-one-test-set) |
# | Whom does it fail? | Both kinds of error for groups chosen in advance, with intervals | [Groups](11_where_it_fails.ipynb#Scores-by-group) |
# | Is the worst group really that bad? | Fresh rows from that group | [The worst group](11_where_it_fails.ipynb#The-worst-of-many-groups) |
# | Does the score still hold? | Watch the inputs and scores, and keep collecting labels | [Monitoring](11_where_it_fails.ipynb#Before-the-labels-arrive) |

# %% [markdown]
# ## A leakage checklist
#
# You want a yes to each.
#
# 1. Were the test rows [put aside before anything learned](01_split.ipynb#The-order-of-a-project)?
# 2. Is every column [known at the moment of prediction](09_capstone.ipynb#Audit-the-columns)?
# 3. Does each [duplicate](04_pipeline.ipynb#What-a-Pipeline-cannot-stop) stay on one side of every
#    split? And each [subject](02_cross_validation.ipynb#One-subject-on-both-sides) or
#    [day](09_capstone.ipynb#Audit-the-folds), if the model will meet new ones?
# 4. If the job is the future, do the folds [run forwards in time](09_capstone.ipynb#Audit-the-question)?
# 5. Are scaling, imputing, encoding and selecting [inside the Pipeline](04_pipeline.ipynb#Every-step-that-learns-goes-inside)?
# 6. Are [oversampled](03_normalization_leakage.ipynb#Oversampling-first) and
#    [augmented](01_split.ipynb#The-same-kind-of-input) rows made after the split, for training only?
# 7. Do new rows get [the training scaler](03_normalization_leakage.ipynb#Fit-once,-transform-everything), not one of their own?
# 8. Is the [Pipeline inside the search](07_tuning.ipynb#Searching-over-a-Pipeline), and not the other way round?
# 9. Did the reported rows have no say in [the settings](07_tuning.ipynb#The-best-score-is-too-good),
#    [the threshold](08_thresholds.ipynb#A-threshold-is-learned-too) or
#    [the seed](01_split.ipynb#One-split-is-one-draw)?
# 10. Does the code pass [both tests](03_normalization_leakage.ipynb#Two-tests-for-your-own-code):
#     shuffled labels score like guessing, and tampering with held-out rows leaves training unchanged?
#
# [The audit](12_audit_your_own.ipynb) watches your code for much of this. Only you can answer 2 to 4.

# %% [markdown]
# ## Glossary
#
# | Term | Meaning |
# |---|---|
# | [AUC](06_roc_by_hand.ipynb#What-the-area-means) | The chance that a random positive scores above a random negative, with a tie as a half |
# | [Baseline](01_split.ipynb#A-score-needs-a-baseline) | The score that you get without the model |
# | [Calibrated](08_thresholds.ipynb#Does-0.7-mean-70%?) | Of the rows that score 0.7, about 70% are positive, and so on for every score |
# | [Cross-validation](02_cross_validation.ipynb#Every-row-takes-a-turn) | Scoring a way of making a model, by fitting and validating it on several splits |
# | [F1](05_metrics.ipynb#Two-numbers-in-one) | The harmonic mean of precision and sensitivity, at one threshold |
# | [Fold](02_cross_validation.ipynb#Every-row-takes-a-turn) | One of the parts that take turns as the validation set |
# | [Hyperparameter](02_cross_validation.ipynb#Choosing-spends-the-test-set) | A setting that you choose and `fit` does not |
# | [Leakage](03_normalization_leakage.ipynb#A-scaler-in-each-fold) | Learning from something that will not be there in real use, such as the held-out rows |
# | [Overfitting](01_split.ipynb#Rows-the-model-has-never-seen) | Learning accidents of the training rows that do not carry over |
# | [Precision](05_metrics.ipynb#Precision) | The share of flagged rows that are positive; also PPV |
# | [Prevalence](05_metrics.ipynb#When-positives-are-rare) | The share of all rows that are positive |
# | [Sensitivity](05_metrics.ipynb#Sensitivity-and-specificity) | The share of positives that are flagged; also recall, or TPR |
# | [Specificity](05_metrics.ipynb#Sensitivity-and-specificity) | The share of negatives that are cleared; 1 minus FPR |
# | [Stratified](01_split.ipynb#The-same-mix-of-classes) | Split so that each part keeps the mix of classes |
# | [Test set](02_cross_validation.ipynb#The-validation-set) | Rows that judge the final model, once |
# | [Threshold](06_roc_by_hand.ipynb#A-score-is-not-yet-a-decision) | The score at or above which a row is flagged |
# | [Validation set](02_cross_validation.ipynb#The-validation-set) | Rows that choose between candidates |
