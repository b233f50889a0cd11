class SolutionChecker:
    def is_correctly_assembled(self, solution):
        # TODO: return True or False.
        raise NotImplementedError
