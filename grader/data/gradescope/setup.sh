#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail
home="${AUTOGRADER:-/autograder}"
export DEBIAN_FRONTEND=noninteractive

makes_environments() { "$1" -c 'import ensurepip' 2>/dev/null; }

install_python() {
    makes_environments "$1" && return
    apt-get update
    apt-get install --yes "$1-venv" && makes_environments "$1"
}

{% if only_java %}
python=python3
install_python $python
{% else %}
# Ubuntu has one or two versions of Python. The deadsnakes archive has the others.
add_other_pythons() {
    apt-get install --yes software-properties-common && add-apt-repository --yes ppa:deadsnakes/ppa
}

python=python{{ python }}
if ! { install_python $python || { add_other_pythons && install_python $python; }; }; then
    echo "Python {{ python }}, which the rubric names, cannot be installed on this image." >&2
    # An older Python would take points from right answers.
    if ! python3 -c 'import sys; sys.exit(sys.version_info < ({{ python.replace(".", ", ") }}))'; then
        echo "Choose a newer base image, or change python in the rubric and the starter." >&2
        exit 1
    fi
    echo "The image's own, newer Python is used in its place." >&2
    python=python3
    install_python $python
fi
{% endif %}
$python -m venv "$home/venv"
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
