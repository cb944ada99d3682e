"""The rows of scripts/targets. A row that names no map runs on each of the user's."""
from typing import List

from lib.target_cases import (Case, Cliff, Target, Value, case, classic, indexed, mask_only,
                              over_release, peer, plain)

RING = case(kind="circle", method="ring")
CIRCLE = case(kind="circle")
MARCH = case(kind="distance", method="march")
DISTANCE = case(kind="distance")
RAY = case(kind="ray", reach=500)
CIRCLE_PAIR = case(kind="circle-pair", queries=4096)
BOX_PAIR = case(kind="box-pair", queries=4096)
RANDOM = case(kind="agents", policy="random", agents=16384, ticks=64)
CHASE = case(RANDOM, policy="chase")
INDEX = case(DISTANCE, phase="build")
FLOW = case(CHASE, directions=8, phase="build")
BIG_CROWD = case(RANDOM, agents=100000, ticks=1)
FEW_CIRCLES = case(kind="contacts", queries=10000, radius=4, coverage=10)
MANY_CIRCLES = case(FEW_CIRCLES, queries=100000)
OVERLAP = case(kind="overlap")
SHORT_RAY = case(kind="ray")
BIG_INDEX = case(INDEX, map="caves:4096")
CRATER = case(BIG_INDEX, phase="repair", placement="near-wall", radius=32)
CAST = case(kind="cast")
CORRIDOR = case(map="@corridors.pbm", input="@along-corridors.csv", reach=1000)
CORRIDOR_CAST = case(CORRIDOR, kind="cast")
CORRIDOR_RAY = case(CORRIDOR, kind="ray")
DISC = peer(case(CIRCLE, input="@sky.csv"), "draw-and-erase")
FOOTPRINT = case(kind="footprint")
SCAN = case(kind="scan", reach=200, queries=4000)
WIDE_SCAN = case(SCAN, queries=64, beams=1080)
SIGHT = case(kind="sight")
MOVE = case(kind="move", speed=2)
BOX_MOVE = case(kind="box-move", speed=2, box_width=12, box_height=20)
FRAME = case(command="stress", map="caves")
BUSY = case(mask_only(MARCH), map="caves", beside="busy core")


def in_hall(work: Case, **settings: Value) -> Case:
    return case(work, map="@hall.pbm", **settings)


def other_chipmunks(work: Case) -> List[Case]:
    return [peer(work, "chipmunk-tree"), peer(work, "chipmunk-sweep")]


def one_at_a_time(name: str, work: Case, against: str, theirs: Case, must: float,
                  aim: float) -> List[Target]:
    """Both sides loop over the same rows, so that neither pays for the program's own call."""
    return [Target(f"{way} {name}", peer(work, plugin), against, theirs, must, aim)
            for way, plugin in (("one", "one-by-one"), ("a batch of one", "batches-of-one"))]


def with_index(name: str, work: Case) -> Cliff:
    return Cliff(f"{name}, with the index", indexed(work), "without it", mask_only(work), 1.2, 1)


TARGETS = [
    Target("exact circle, index", CIRCLE, "plain ring", plain(RING), 1),
    Target("exact distance, index", DISTANCE, "plain march", plain(MARCH), 1),
    Target("exact ray, index, reach 500", RAY, "plain cell walk", peer(RAY, "cell-walk"), 1),
    Target("ring, mask only", mask_only(RING), "classic ring", classic(RING), 20, 35),
    Target("march, mask only", mask_only(MARCH), "classic march", classic(MARCH), 7, 25),
    Target("ring, index", RING, "classic ring", classic(RING), 25, 70),
    Target("march, index", MARCH, "classic march", classic(MARCH), 40, 100),
    Target("exact circle, index", CIRCLE, "classic ring", classic(RING), 55, 150),
    Target("exact distance, index", DISTANCE, "classic march", classic(MARCH), 85, 250),
    Target("exact distance, mask only", mask_only(DISTANCE), "classic march", classic(MARCH),
           20, 50),
    Target("exact distance, index", DISTANCE, "nanoflann", peer(DISTANCE, "nanoflann"), 7, 20),
    Target("exact ray, index, reach 500", RAY, "classic walk", classic(RAY), 6, 15),
    Target("circle-pair, 4,096", CIRCLE_PAIR, "classic", classic(CIRCLE_PAIR), 3, 5),
    Target("box-pair, 4,096", BOX_PAIR, "classic", classic(BOX_PAIR), 3, 5),
    Target("random agents, 64 ticks a call", RANDOM, "classic", classic(RANDOM), 12, 16),
    Target("index build, without rays", INDEX, "OpenCV transform", peer(INDEX, "opencv"), 4, 10),
    Target("march, mask only, 2 threads", case(mask_only(MARCH), threads=2), "1 thread",
           mask_only(MARCH), 1.7, 1.9),
    Target("contacts, 10,000", FEW_CIRCLES, "Chipmunk's best", peer(FEW_CIRCLES, "chipmunk"),
           3, 10, rivals=other_chipmunks(FEW_CIRCLES)),
    Target("contacts, 100,000", MANY_CIRCLES, "Chipmunk's best", peer(MANY_CIRCLES, "chipmunk"),
           4, 10, rivals=other_chipmunks(MANY_CIRCLES)),
    Target("chase step", CHASE, "random step", RANDOM, 1),
    Target("flow build, 8 directions", FLOW, "25 classic ticks of 100,000", classic(BIG_CROWD), 1,
           scale=25 * 100000),
    Target("nearest, index", case(kind="nearest"), "exact distance", DISTANCE, 0.5),
    Target("cast, index, reach 500", case(RAY, kind="cast"), "classic walk", classic(RAY), 0.67),
    Target("cast, index, reach 50", CAST, "classic walk", classic(SHORT_RAY), 0.67),
    Target("crater of radius 32, caves:4096", CRATER, "index rebuild", BIG_INDEX, 33.4, 200),
    Target("overlap, 64 x 64", OVERLAP, "classic", classic(OVERLAP), 20, 30),

    *one_at_a_time("exact circle", CIRCLE, "plain ring", plain(RING), 2.5, 5),
    *one_at_a_time("exact distance", DISTANCE, "plain march", plain(MARCH), 25, 40),
    *one_at_a_time("ray, reach 500", RAY, "plain cell walk", peer(RAY, "cell-walk"), 1, 2),
    over_release("one cast, reach 50", case(CAST, queries=1), 2, 4),
    over_release("a batch of casts, reach 50", CAST, 2.5, 5),
    over_release("casts of r 8 that slide along a wall",
                 in_hall(CAST, input="@along-walls.csv"), 4, 15),
    over_release("exact rays, reach 200", case(RAY, reach=200), 1.2, 1.6),
    over_release("exact rays, reach 600", case(RAY, reach=600), 1.2, 1.6),
    Target("signed distance field", peer(INDEX, "field"), "OpenCV, once for each side",
           peer(INDEX, "opencv-signed"), 1, 4),
    over_release("flow build, 4 directions", case(FLOW, directions=4), 1.5, 4),
    over_release("flow build, 8 directions", FLOW, 1.5, 4),

    Target("exact footprint, 20 x 12", FOOTPRINT, "outline walk with two circles",
           peer(FOOTPRINT, "outline-walk"), 4, 10),
    *(Target(f"scan, {size}, reach 200", work, "the release's rays, expanded",
             peer(work, "expanded-rays"), 1, 1.6)
      for size, work in (("4,000 x 61", SCAN), ("64 x 1,080", WIDE_SCAN))),
    Target("sight, up to 300 px", SIGHT, "plain cell walk", peer(SIGHT, "cell-walk"), 6, 15),
    Target("move by 2 px", MOVE, "plain ring", plain(RING), 4, 15),
    Target("move by 2 px, beside a wall", case(MOVE, placement="moving"), "plain ring",
           plain(case(RING, placement="moving", speed=2)), 0.5, 2),
    Target("box-move by 2 px, 12 x 20", BOX_MOVE, "plain loop over its pixels",
           peer(BOX_MOVE, "box-pixels"), 5, 15),
    Target("signed, anywhere", case(kind="signed", placement="anywhere"), "nearest in free space",
           case(kind="nearest"), 0.5, 1),
]

CLIFFS = [
    Cliff("exact distance in the hall, reach 1,000", in_hall(DISTANCE, reach=1000), "reach 50",
          in_hall(DISTANCE), 10, 3),
    Cliff("exact circle in the hall, r 70 to 200", in_hall(CIRCLE, radius="70:200"), "r 20 to 50",
          in_hall(CIRCLE, radius="20:50"), 10, 3),
    with_index("cast in the hall, r 64", in_hall(CAST, radius=64)),
    with_index("cast in the middle of the hall, r 64", in_hall(CAST, input="@mid-hall.csv")),
    Cliff("casts of r 0.4 along corridors", CORRIDOR_CAST, "classic", classic(CORRIDOR_CAST),
          1, 0.3),
    Cliff("unindexed rays along corridors", mask_only(CORRIDOR_RAY), "classic",
          classic(CORRIDOR_RAY), 1, 0.3),
    Cliff("a disc drawn and erased in the sky, 16,384", case(DISC, map="@level.pbm"),
          "an empty map", case(DISC, map="@empty-level.pbm"), 3, 1.5),
    Cliff("a stress frame of 100,000 agents", case(FRAME, agents=100000), "10,000",
          case(FRAME, agents=10000), 15, 11),
    Cliff("2 threads beside a busy core", case(BUSY, threads=2), "1 thread", BUSY, 1.5, 1),
]

# Each of these is tried on each built-in map at each size, and the worst of a size is printed.
INDEXED = {"ring": RING, "exact circle": CIRCLE, "march": MARCH, "exact distance": DISTANCE,
           "nearest": case(kind="nearest"), "exact ray": RAY,
           "ray march": case(kind="ray", method="march"), "sight": case(kind="sight")}
BUILT_IN = ["caves", "rooms", "maze", "posts", "thin-walls"]


def index_cliffs(side: int) -> List[Cliff]:
    return [with_index(f"{name} on {map_name}:{side}", case(work, map=f"{map_name}:{side}"))
            for map_name in BUILT_IN for name, work in INDEXED.items()]


GROWING = {"ring": RING, "exact circle": CIRCLE, "march": MARCH, "exact distance": DISTANCE,
           "exact ray": RAY}
