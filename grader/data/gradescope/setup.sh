#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail
home="${AUTOGRADER:-/autograder}"

if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    apt-get install --yes python3-venv
fi
python3 -m venv "$home/venv"
"$home/venv/bin/python" -m pip install "$home/source/{{ wheel }}"{{ packages }}
{% if java %}

if [[ "$("$home/venv/bin/grader" doctor)" != *"yes  java"* ]]; then
    apt-get update
    # Ubuntu 22.04's default JDK is too old, and later systems may lack 17.
    apt-get install --yes openjdk-17-jdk-headless || apt-get install --yes default-jdk-headless
fi
# This compiles the Java worker into the image, so that no submission waits for it.
[[ "$("$home/venv/bin/grader" doctor)" == *"yes  java"* ]]
{% endif %}
