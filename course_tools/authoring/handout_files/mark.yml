# Marks work/ on each push, on the practice cases. It is feedback: the marks are the instructor's.
# It needs no setting. To use another repository's checker, name it in the variable
# COURSE_REPOSITORY, as owner/name, with a secret COURSE_TOKEN if it is private.
name: Mark my work
on: push
permissions:
  contents: read
jobs:
  mark:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.COURSE_REPOSITORY || github.repository }}
          token: ${{ secrets.COURSE_TOKEN || github.token }}
          path: course
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          path: student
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install uv
      - name: Mark
        working-directory: course
        run: |
          uv run --no-dev course grade ../student --practice --out ../marks
          cat ../marks/summary.md >> "$GITHUB_STEP_SUMMARY"
