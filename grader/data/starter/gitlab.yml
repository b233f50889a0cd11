self-check:
  image: "python:{{ python }}"
  script:
{% if java %}
    - apt-get update && apt-get install --yes default-jdk-headless
{% endif %}
    - pip install .grader/{{ wheel }}{{ packages }}
    # This fails until everything passes. Add --fail-under 60 to pass from 60 points.
    - grader check --assignment {{ assignment }} --format junit > report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
