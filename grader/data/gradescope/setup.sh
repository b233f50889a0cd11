#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail
home="${AUTOGRADER:-/autograder}"

if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    apt-get install --yes python3-venv
fi
python3 -m venv "$home/venv"
"$home/venv/bin/python" -m pip install "$home/source/@WHEEL@"
