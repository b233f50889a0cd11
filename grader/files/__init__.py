"""Text, tables, times and storage: reading files as people save them, and writing them safely."""
