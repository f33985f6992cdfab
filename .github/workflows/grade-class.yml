# For a PRIVATE copy of the course: commit the platform's zip, then run this from the Actions tab.
name: Grade a class
on:
  workflow_dispatch:
    inputs:
      submissions:
        description: The zip or folder in this repository
        default: submissions.zip
      chapter:
        description: Chapters in the assignment, such as 1,2,3
        required: true
      out:
        description: A folder for this assignment's marks. An adjustments.csv committed there is applied
        default: marks
      options:
        description: More options, such as --worksheet grades.csv --late late
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - name: Keep marks private
        if: ${{ !github.event.repository.private }}
        run: echo "::error::Grade in a private repository. Anyone can read a public one's results." && exit 1
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install uv
      - name: Grade
        env:
          SUBMISSIONS: ${{ inputs.submissions }}
          CHAPTER: ${{ inputs.chapter }}
          OUT: ${{ inputs.out }}
          OPTIONS: ${{ inputs.options }}
        run: |
          xargs uv run --no-dev course grade "$SUBMISSIONS" --chapter "$CHAPTER" --out "${OUT:=marks}" <<< "$OPTIONS"
          cat "$OUT/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: marks
          path: ${{ inputs.out || 'marks' }}
          include-hidden-files: true # the record of which files are ours
          retention-days: 14
