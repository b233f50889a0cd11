format: 1
seed: 7
assignments:
  jigsaw:
    late: {due: 2026-03-10 13:00 America/Chicago, per_day: 5%}
    manual:
      design: {points: 10, rule: It is tidy.}
