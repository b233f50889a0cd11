# What each criterion is worth. Limits and other settings keep the grader's usual values.
format: 1

# Fixes the examples that are drawn. Keep it private: a starter gets another.
seed: 1

assignments:
  skeleton:
    # Each of these needs a check with its name, in checks/. They are judged in this order.
    criteria:
      stack.order: 40
      stack.empty: 20
      brackets.balanced: 40
    # Criteria that only a person marks:
    # manual:
    #   design: {points: 10, rule: Each method does one thing.}
