"""The worker for Python submissions. docs/protocol.md lists what it answers."""
