# Mutants that `grader audit` may let live, since they change nothing that is graded.
- reason: The handout does not ask for private fields.
  mutants:
    - "stack.py Stack: private _items -> public"
