# From this folder: micromamba create -f environment.yml (or conda env create -f environment.yml)
name: honest-evaluation
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - scikit-learn=1.9.1
  - numpy
  - pandas
  - matplotlib-base
  - jupyterlab
  - jupytext
  - ipywidgets
  - nbval
  - pytest
  - pytest-xdist
  - hypothesis
  - imbalanced-learn
  - myst-nb
  - furo
  - latex2mathml
  - pip
  - pip:
      - --editable .
