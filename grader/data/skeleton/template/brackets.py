def is_balanced(text):
    # TODO: use a Stack.
    raise NotImplementedError
