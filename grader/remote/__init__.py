"""Calls from a check to student code in a worker. Start with session.py."""
