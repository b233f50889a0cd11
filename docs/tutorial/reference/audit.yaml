- reason: A ring may start at any slot, and what an unused slot holds is never seen.
  mutants:
    - "bounded_queue.py BoundedQueue.__init__: 0 -> 1"
    - "bounded_queue.py BoundedQueue.__init__: 0 -> -1"
    - "bounded_queue.py BoundedQueue.__init__: 0 -> -1 (2)"
