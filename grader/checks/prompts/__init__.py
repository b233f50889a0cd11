"""Reads and answers the prompts of a program, whatever their wording."""
