name: Systems
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      # The tests run the `grader` that lies beside their Python, as it does in any environment.
      - run: python -m venv .venv
      - name: Install the grader and test it
        shell: bash
        env:
          SCRIPTS: ${{ runner.os == 'Windows' && '.venv/Scripts' || '.venv/bin' }}
        run: |
          "$SCRIPTS/python" -m pip install .
          "$SCRIPTS/python" -m pytest tests/systems
