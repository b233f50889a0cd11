"""Takes NumPy's random generators apart, and rebuilds them, so that both sides draw as one."""

from collections.abc import Iterator
from typing import Any

from grader.contract.copying import CannotCross
from grader.contract.libraries.arrays import read_array, write_array
from grader.contract.libraries.parts import Reader, library

_ALGORITHMS = ("PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64")
# NumPy uses these as places in an array, and does not check them.
_LAST_PLACES = {"pos": 624, "buffer_pos": 4}


def write_algorithm(generator: Any) -> list[str]:
    algorithm = _state_of(generator)["bit_generator"]
    if algorithm not in _ALGORITHMS:
        raise CannotCross(f"a {algorithm} generator cannot pass between a check and student code")
    return [type(generator).__name__, algorithm]


def read_unseeded(reader: Reader) -> Any:
    name, algorithm = reader.take(str), reader.take(str)
    if name not in ("Generator", "RandomState") or algorithm not in _ALGORITHMS:
        raise ValueError("this is no generator")
    random = library("numpy.random")
    return getattr(random, name)(getattr(random, algorithm)(0))


def write_state(generator: Any) -> Iterator[Any]:
    return _leaves(_state_of(generator))


def read_state(generator: Any, reader: Reader) -> None:
    state = _read_like(_state_of(generator), reader)
    inner = state["state"]
    is_twister = state["bit_generator"] == "MT19937"
    if inner.get("inc", 1) % 2 == 0 or (is_twister and not inner["key"][1:].any()):
        raise ValueError("it would give zeros for ever, and some draws would never end")
    if hasattr(generator, "set_state"):
        generator.set_state(state)
    else:
        generator.bit_generator.state = state


def _state_of(generator: Any) -> Any:
    if hasattr(generator, "get_state"):
        return generator.get_state(legacy=False)
    return generator.bit_generator.state


def _leaves(state: dict[str, Any]) -> Iterator[Any]:
    for value in state.values():
        if isinstance(value, dict):
            yield from _leaves(value)
        elif isinstance(value, int | float):
            yield value
        elif not isinstance(value, str):
            yield from write_array(value)


def _read_like(model: dict[str, Any], reader: Reader) -> dict[str, Any]:
    state = dict(model)
    for key, value in model.items():
        if isinstance(value, dict):
            state[key] = _read_like(value, reader)
        elif key in _LAST_PLACES:
            state[key] = reader.count(_LAST_PLACES[key])
        elif isinstance(value, int | float):
            state[key] = reader.take(type(value))
        elif not isinstance(value, str):
            state[key] = read_array(reader)
            if (state[key].dtype, state[key].shape) != (value.dtype, value.shape):
                raise ValueError("this is no state of that generator")
    return state
