"""A part of a local reduction is recorded once, on placeholders. Copies are stamped from that."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from exact import limits
from exact.errors import InputError, quoted
from exact.model.terms import Number, exact_number
from reductions.gadgets.ends import End

if TYPE_CHECKING:
    from reductions.gadgets.gadget import Gadget


@dataclass(frozen=True)
class Node:
    """A variable of the target. In a clause or term ~ negates; elsewhere ~x is a second node."""

    role: Literal["shared", "port", "fresh"]
    index: tuple[
        int, ...
    ] = ()  # a port's position in its constraint; a fresh node's call and place
    name: str = ""
    negated: bool = False
    owner: object = field(default=None, compare=False, repr=False)

    def __invert__(self) -> "Node":
        return replace(self, negated=not self.negated)

    def __getitem__(self, name: str) -> "Node":
        """Another port of the same variable."""
        if self.role != "port" or self.name or not (isinstance(name, str) and name):
            raise InputError(
                'only a variable has further ports, and they have names, as in x["left"]'
            )
        return replace(self, name=name)

    __iter__ = None  # or `__getitem__` would make it look like a list

    def plain(self) -> "Node":
        return replace(self, negated=False)


class Item(NamedTuple):
    """An edge, a clause, a term, a set or an element."""

    members: tuple[Node, ...]
    weight: Number = 1


class Part(NamedTuple):
    nodes: list[Node]  # in the order of their first mention
    items: list[Item]


class Recorder:
    """The `g` of a part. A string names a node that all parts share."""

    def __init__(self, target: End) -> None:
        self._target, self._name = target, target.kind.name
        self._calls = 0
        self._nodes: dict[Node, None] = {}
        self._items: list[Item] = []

    def fresh(self, count: int) -> list[Node]:
        """New nodes or variables, of which each copy of the part has its own."""
        limits.at_most(limits.VARIABLES, count, "the number of fresh nodes")
        self._calls += 1
        return [self._node(Node("fresh", (self._calls - 1, i), owner=self)) for i in range(count)]

    def shared(self, name: str) -> Node:
        """The node that this string names, in a form that ~ can negate."""
        return self._node(name)

    def edge(self, u: Node | str, v: Node | str, weight: Number = 1) -> None:
        if exact_number(weight) != 1 and not self._target.weighted:
            raise InputError(f"{self._name} has no weights")
        self._add("edge", (u, v), exact_number(weight))

    def clause(self, *literals: Node | str) -> None:
        self._add("clause", literals, 1)

    def term(self, weight: Number, *variables: Node | str) -> None:
        if len(variables) > 2:
            raise InputError("a term has at most two variables")
        self._add("term", variables, exact_number(weight))

    def set(self, *elements: Node | str) -> None:
        """A new set of these elements, where a solution chooses elements."""
        self._add("set", elements, 1)

    def element(self, *sets: Node | str) -> None:
        """A new element of these sets, where a solution chooses sets."""
        self._add("element", sets, 1)

    def gadget(self, gadget: "Gadget", *ports: Node | str) -> None:
        """A copy of a gadget on these ports. Its other nodes are fresh."""
        if getattr(getattr(gadget, "instance", None), "name", None) != self._name:
            raise InputError(f"g.gadget takes a Gadget for {self._name}, not {quoted(gadget)}")
        if len(ports) != len(gadget.ports.names):
            raise InputError(f"the gadget has {len(gadget.ports.names)} ports, not {len(ports)}")
        names, items = self._target.taken_apart(gadget.instance)
        node = dict(zip(gadget.ports.names, map(self._node, ports), strict=True))
        others = [name for name in names if name not in node]
        node.update(zip(others, self.fresh(len(others)), strict=True))
        for literals, weight in items:
            self._add(
                self._target.builds, (~node[a] if sign else node[a] for a, sign in literals), weight
            )

    def _add(self, what: str, members: Iterable[Node | str], weight: Number) -> None:
        if what != self._target.builds:
            raise InputError(f"{self._name} is built with g.{self._target.builds}, not g.{what}")
        self._items.append(Item(tuple(map(self._node, members)), weight))

    def _node(self, given: object) -> Node:
        node = Node("shared", name=given) if isinstance(given, str) else given
        if isinstance(node, list | tuple):
            raise InputError("a list is no node: unpack it, as in `(w,) = g.fresh(1)` or `*nodes`")
        if not isinstance(node, Node):
            raise InputError(f"{quoted(given)} is no node: use a parameter, g.fresh or a string")
        if node.role != "shared" and node.owner is not self:
            raise InputError("this node belongs to another part; name a shared one by a string")
        self._nodes[node.plain() if self._target.negates else node] = None
        return node

    def record(self, function: Callable[..., object] | None, negated: Iterable[bool]) -> Part:
        ports = [Node("port", (i,), negated=sign, owner=self) for i, sign in enumerate(negated)]
        if function is not None:
            function(self, *ports)
        return Part(list(self._nodes), list(self._items))
