"""The maps and rows that scripts/targets makes for itself. A case names one as "@NAME"."""
import math
import random
from typing import Callable, Dict, Iterable, Sequence

HALL = 1024
LEVEL = 16384
ROWS = 4096


def pbm(side: int, row: Callable[[int], int]) -> bytes:
    """`row` gives each row's pixels as one number, with the leftmost in the top bit."""
    lines = (row(y).to_bytes(side // 8, "big") for y in range(side))
    return f"P4 {side} {side}\n".encode() + b"".join(lines)


def solid_row(side: int) -> int:
    return (1 << side) - 1


def hall() -> bytes:
    return pbm(HALL, lambda y: solid_row(HALL) if y in (0, HALL - 1) else 1 << HALL - 1 | 1)


def corridors() -> bytes:
    """Each is 4 pixels wide and runs the map's whole width."""
    return pbm(HALL, lambda y: 0 if y % 8 >= 4 else solid_row(HALL))


def level() -> bytes:
    """Flat ground under 10,000 pixels of sky."""
    return pbm(LEVEL, lambda y: solid_row(LEVEL) if y >= 10007 else 0)


def csv(header: str, row: Callable[[random.Random], Sequence[float]], count: int = ROWS) -> bytes:
    draw = random.Random(1)
    rows: Iterable[str] = (",".join(map(repr, row(draw))) for _ in range(count))
    return "\n".join([header, *rows, ""]).encode()


def along_corridor(draw: random.Random) -> Sequence[float]:
    """From one end, and straight enough to meet neither side in 1,000 pixels."""
    y = 8 * draw.randrange(HALL // 8) + draw.uniform(5.5, 6.5)
    return [draw.uniform(1, 20), y, 0.4, 1, draw.uniform(-0.001, 0.001)]


def along_wall(draw: random.Random) -> Sequence[float]:
    """A circle of radius 8 that touches one of the hall's walls."""
    along, across = draw.uniform(70, HALL - 70), draw.choice([9, HALL - 9])
    way = draw.choice([-1, 1])
    return [along, across, 8, way, 0] if draw.random() < 0.5 else [across, along, 8, 0, way]


def mid_hall(draw: random.Random) -> Sequence[float]:
    angle = draw.uniform(0, math.tau)
    return [draw.uniform(312, 712), draw.uniform(312, 712), 64, math.cos(angle), math.sin(angle)]


def in_sky(draw: random.Random) -> Sequence[float]:
    return [draw.uniform(100, LEVEL - 100), draw.uniform(100, 9000), 8]


MADE: Dict[str, Callable[[], bytes]] = {
    "hall.pbm": hall,
    "corridors.pbm": corridors,
    "level.pbm": level,
    "empty-level.pbm": lambda: pbm(LEVEL, lambda y: 0),
    "along-corridors.csv": lambda: csv("x,y,r,dx,dy", along_corridor, 1024),
    "along-walls.csv": lambda: csv("x,y,r,dx,dy", along_wall),
    "mid-hall.csv": lambda: csv("x,y,r,dx,dy", mid_hall),
    "sky.csv": lambda: csv("x,y,r", in_sky, 256),
}
