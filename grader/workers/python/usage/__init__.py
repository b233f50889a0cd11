"""Works out what each piece of a Python submission uses, without running any of it."""
