"""What the judge and a worker agree on: types, declarations, values and messages.

The Python worker imports this too, so it uses only the standard library.
"""
