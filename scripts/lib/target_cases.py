"""What a row of scripts/targets is made of.

A case is a set of a suite's settings. These few are the script's own:

    plugin="NAME"       a plug-in in bench/peers, by name
    map="@NAME"         a map, and input="@NAME" a file of rows, that target_inputs.py makes
    program="release"   an older build, timed in lockstep with this one on the same case
    command="stress"    a whole frame, in place of a query
    beside="busy core"  with another process spinning meanwhile
"""
from dataclasses import dataclass
from typing import FrozenSet, Optional, Sequence, Tuple, Union

Value = Union[str, int]
Case = FrozenSet[Tuple[str, Value]]


def case(base: Case = frozenset(), **settings: Value) -> Case:
    named = {name.replace("_", "-"): value for name, value in settings.items()}
    return frozenset({**dict(base), **named}.items())


def setting(work: Case, name: str) -> Optional[Value]:
    return dict(work).get(name)


def without(work: Case, *names: str) -> Case:
    return frozenset(pair for pair in work if pair[0] not in names)


def mask_only(work: Case) -> Case:
    return case(work, index="off")


def indexed(work: Case) -> Case:
    return case(work, index="on")


def classic(work: Case) -> Case:
    return case(work, backend="classic")


def plain(work: Case) -> Case:
    return case(work, backend="plain")


def peer(work: Case, name: str) -> Case:
    return case(work, plugin=name)


def released(work: Case) -> Case:
    return case(work, program="release")


@dataclass(frozen=True)
class Target:
    """A speed-up: `scale` x the time of `theirs` over the time of `ours`, which must reach `must`.
    Where `theirs` has `rivals`, the fastest of them all counts."""

    work: str
    ours: Case
    against: str
    theirs: Case
    must: float
    aim: Optional[float] = None
    scale: float = 1
    rivals: Sequence[Case] = ()


@dataclass(frozen=True)
class Cliff(Target):
    """A cost: the time of `ours` over the time of `theirs`, which must not pass `must`."""


def over_release(work: str, ours: Case, must: float, aim: float) -> Target:
    return Target(work, ours, "the release", released(ours), must, aim)
