"""Mutation testing of an assignment's checks: faults they must catch, rewrites they must allow."""
