"""The judge: runs an assignment's checks against a submission, without importing any of it."""
