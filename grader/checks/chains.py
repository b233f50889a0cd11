"""Expects linked nodes to form one chain or circle, whatever their links are called."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from grader.checks.inspection import Stored
from grader.remote.failures import Failure

# Each node's fields, by their names.
_Links = dict[Stored, dict[str, Any]]

_DISAGREE = "The links disagree"
_STALE_LINK = "Whenever you point one node at another, also point that other node back."


def expect_doubly_linked(nodes: Sequence[Stored], *, circular: bool = False) -> None:
    """Expect the nodes to be in one chain, with a link each way that agrees with the other.

    Only a `circular` chain must be closed. A sentinel may be in it, or point into it.
    """
    if fault := _chain_fault(nodes, circular):
        hint = _STALE_LINK if fault.startswith(_DISAGREE) else None
        # The fault is in how the nodes are kept, so running the calls shows nothing.
        raise Failure(fault, hint=hint, shows_itself=False)


def _chain_fault(nodes: Sequence[Stored], circular: bool) -> str | None:
    links = {node: _links_of(node) for node in nodes}
    pointed_at = {target for node in nodes for target in links[node].values() if target is not node}
    chain = {node: links[node] for node in nodes if node in pointed_at or len(nodes) == 1}
    if len(nodes) < 2 and not circular:
        return None
    names = {name for own in links.values() for name, link in own.items() if link in links}
    if len(names) < 2:
        return "Each node should have two links, one each way."
    if len(chain) < len(nodes) - 1:
        return "Some nodes have no link that leads to them."
    faults = [_pair_fault(chain, *pair, circular) for pair in combinations(sorted(names), 2)]
    return None if None in faults else faults[0]


def _links_of(node: Stored) -> dict[str, Any]:
    """Return a node's fields. A short list of links counts as one field for each link."""
    links = dict(node.fields)
    for name, field in node.fields.items():
        if isinstance(field, Stored) and 0 < len(field.items) <= 3:
            links.update((f"{name}[{index}]", item) for index, item in enumerate(field.items))
    return links


def _pair_fault(chain: _Links, one: str, other: str, circular: bool) -> str | None:
    """Return why the fields `one` and `other` are not the chain's two links, or None."""
    for node, links in chain.items():
        for there, back in ((one, other), (other, one)):
            neighbour = links.get(there)
            if neighbour in chain and chain[neighbour].get(back) is not node:
                return (
                    f"{_DISAGREE}: {there} leads from {_name(node)} to {_name(neighbour)}, "
                    f"but {back} leads from there to {_name(chain[neighbour].get(back))}."
                )
            if neighbour not in chain and circular:
                return f"The chain is not a circle: {_name(node)} has no {there}."
    ends = (node for node in chain if chain[node].get(other) not in chain)
    reached: Any = next(ends, next(iter(chain)))
    joined = set()
    while reached in chain and reached not in joined:
        joined.add(reached)
        reached = chain[reached].get(one)
    if len(joined) < len(chain):
        return f"The nodes form more than one {'circle' if circular else 'chain'}."
    return None


def _name(node: object) -> str:
    if not isinstance(node, Stored):
        return "nothing"
    return next((f"node {value}" for value in node.fields.values() if type(value) is int), "a node")
