"""Helpers for reading and writing text, tables, times and files."""
