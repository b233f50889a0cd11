self-check:
  image: "python:@PYTHON@"
  script:
    - pip install .grader/@WHEEL@
    # This fails until everything passes. Add --fail-under 60 to pass from 60 points.
    - grader check --assignment @ASSIGNMENT@ --format junit > report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
