- reason: The order of the arguments of max does not matter.
  mutants:
    - "rain.py dry_spell: max(longest, current) -> max(current, longest)"
