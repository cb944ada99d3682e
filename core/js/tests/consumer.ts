// A user's program in TypeScript. check-package compiles it against the installed package.
import { Crowd, Direction, Flow, Grid, InvalidRowError, Mask, Polygon } from "hitmask";
import { circlePair, contacts, type Numbers } from "hitmask";

/** Compiles only for a value of that type, and not of `any`. */
function is<Wanted>() {
  return <T extends Wanted>(value: T & (0 extends 1 & T ? never : unknown)) => value;
}

using level = new Mask(9, 9, { outside: "solid" });
const [x, y] = [new Float32Array(4), [1, 2, 3, 4]];
const body = new Polygon([[0, 0], [1, 0], { x: 0, y: 1 }]);

is<boolean>()(level.circle(3, 3, 1.5, { method: "ring", samples: 8 }));
is<Uint8Array>()(level.circle(x, y, 1.5));
is<number>()(level.distance(1, 1, { reach: 5 }) + level.distance(1, 1, 2));
is<Float32Array>()(level.distance(x, y, 2, { out: x }));
is<number>()(level.move(1, 1, 1, 2, 0).nx);
is<Float32Array>()(level.move(x, y, 1, 2, 0, { out: { x } }).nx);
is<Int32Array>()(level.rayHit(x, y, 1, 0).pixelX);
is<Float32Array>()(level.scan(1, 1, 0, 61, { fov: 2 }));
is<boolean>()(level.motion(body, 0, 0, 0, 1, 1, 1));
is<Uint32Array>()(level.overlap(level, x, 0));
is<boolean>()(circlePair(0, 0, 1, 1, 1, 1));
is<Uint32Array>()(contacts(x, y, 1).i);
is<boolean>()(new Flow(new Grid(level), 1, 1).read(0, 0).direction === Direction.UP);
is<Numbers>()(new Crowd(new Grid(level), 2, { routes: "lanes" }).arrived);
is<number | undefined>()(new InvalidRowError().row);

export const fromCanvas = (image: ImageData) => Mask.fromImageData(image, { solid: "dark" });

// @ts-expect-error: a radius is missing
level.circle(3, 3);
// @ts-expect-error: text is no number
level.point("3", 3);
// @ts-expect-error: a circle has no march
level.circle(3, 3, 1, { method: "march" });
// @ts-expect-error: a point has no reach
level.point(3, 3, { reach: 1 });
// @ts-expect-error: hits are bytes
level.point(x, y, { out: x });
// @ts-expect-error: a grid is no sprite
level.overlap(new Grid(level), 0, 0);
