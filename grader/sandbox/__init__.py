"""The judge's side of the workers: starting, watching and talking to them."""
