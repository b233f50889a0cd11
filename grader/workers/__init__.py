"""The code that runs beside a submission: standard library only, and nothing from the judge."""
