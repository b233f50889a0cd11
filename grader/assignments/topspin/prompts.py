"""What the game asks, and the words in which students put it."""

from grader.api import Ask, Form, Menu

# The name TopSpin is not the choice Spin.
_SPIN = r"(?<!top)(?<!top[ _-])spin"

SETUP = Form(
    size=Ask(r"size|pieces|numbers|big|large|length"),
    spin_size=Ask(rf"{_SPIN}|window|mechanism|revers|turntable|flip"),
    moves=Ask(r"random|scrambl|shuffl|\bmix|moves", is_work=True),
)
MENU = Menu(
    shift=r"shift(?:ing)?|slide|rotate",
    spin=rf"{_SPIN}|reverse|flip",
    quit=r"quit|exit|leave|stop|give up",
)
SHIFT = Form(
    count=Ask(
        r"how (many|far|much)|number of|count|amount|places|spaces|steps|times|positions|distance"
        r"|\bshifts\b"
    ),
    way=Ask(
        r"direction|which way|\bdir\b",
        options={"left": r"left|links|izquierda|gauche", "right": r"right|rechts|derecha|droite"},
    ),
)
