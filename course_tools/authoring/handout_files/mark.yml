# Marks work/ on each push, with the instructor's checker and not this repository's copy.
# The variable COURSE_REPOSITORY names the instructor's hand-out, as owner/name.
name: Mark my work
on: push
permissions:
  contents: read
jobs:
  mark:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      COURSE: ${{ vars.COURSE_REPOSITORY }}
    steps:
      - name: Require the instructor's repository
        run: test -n "$COURSE" || { echo "::error::Set the Actions variable COURSE_REPOSITORY."; exit 1; }
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.COURSE_REPOSITORY }}
          token: ${{ secrets.COURSE_TOKEN || github.token }}
          path: course
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          path: student
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install uv
      - name: Mark
        working-directory: course
        run: |
          uv run --no-dev course grade ../student --practice --out ../marks
          cat ../marks/summary.md >> "$GITHUB_STEP_SUMMARY"
