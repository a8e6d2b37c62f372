from random import Random


class Loaded(Random):
    """Shows the given faces of plain dice in turn."""

    def __init__(self, *faces):
        super().__init__()
        self.faces = iter(faces)

    def randrange(self, _sides):
        return next(self.faces) - 1
