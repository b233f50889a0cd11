"""Runs a program, and reads and answers its prompts, whatever their wording."""
