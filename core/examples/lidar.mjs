// Calls hitmask from JavaScript: a robot in a small room looks around.
//   node lidar.mjs hitmask.wasm
// In a browser, take the module's bytes from fetch() in place of readFile().
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const hm = instance.exports;
hm._initialize();

// Any allocation may grow the memory, which empties older views of it. So keep addresses, and make
// a view for each use.
const view = (Type, address, count) => new Type(hm.memory.buffer, address, count);

function copyIn(array) {
  const address = hm.malloc(array.byteLength);
  if (!address) throw new Error("out of memory");
  view(array.constructor, address, array.length).set(array);
  return address;
}

function check(status) {
  if (status === 0) return;
  const text = view(Uint8Array, hm.hm_status_text(status));
  throw new Error(new TextDecoder().decode(text.subarray(0, text.indexOf(0))));
}

// Calls a function whose last argument receives a handle.
function create(make, ...values) {
  const handle = copyIn(new Uint32Array(1));
  check(make(...values, handle));
  const made = view(Uint32Array, handle, 1)[0];
  hm.free(handle);
  return made;
}

const room = [
  "................",
  "..........##....",
  "..........##....",
  "................",
  "................",
  "................",
];
const [width, height, SOLID, NULL] = [room[0].length, room.length, 1, 0];
const pixels = copyIn(Uint8Array.from(room.join(""), (pixel) => pixel === "#"));
const mask = create(hm.hm_mask_from_bytes, pixels, width, height, width, SOLID);
hm.free(pixels);
const index = create(hm.hm_index_create, mask, NULL);
const plan = create(hm.hm_plan_create, NULL);

// One query takes plain numbers.
const [x, y] = [4.5, 2.5];
for (const r of [2, 3]) {
  const hits = hm.hm_circle_one(plan, mask, index, x, y, r, NULL);
  console.log(`a body of radius ${r} ${hits ? "hits a wall" : "fits"}`);
}

// A batch takes arrays in the module's memory: here one pose, and four beams.
const floats = (...values) => copyIn(Float32Array.from(values));
const beams = [0, Math.PI / 2, Math.PI, -Math.PI / 2];
const [angles, ranges] = [floats(...beams), floats(...beams.map(() => 0))];
check(hm.hm_scan(plan, mask, index, beams.length, angles, 1, floats(x), floats(y), floats(0), ranges));
console.log("right, down, left, up:", view(Float32Array, ranges, beams.length).join(" "));
