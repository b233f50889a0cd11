name: Self-check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "{{ python }}"
{% if java %}
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
{% endif %}
      - run: pip install .grader/{{ wheel }}{{ packages }}
      # This fails until everything passes. Add --fail-under 60 to pass from 60 points.
      - run: grader check --assignment {{ assignment }} --format github
