import * as HM from "./header.js";

export { Agents } from "./agents.js";
export type { NumberArray, Numbers } from "./checks.js";
export { contacts } from "./contacts.js";
export { Crowd, type CrowdOptions } from "./crowd.js";
export * from "./errors.js";
export { Direction, Flow, Grid, type GridOptions } from "./grid.js";
export { Mask, type Box, type MaskOptions } from "./mask.js";
export { memoryUsage } from "./module.js";
export { Polygon, type Corners } from "./polygon.js";
export { boxPair, circlePair } from "./queries.js";

/** The pixel of a ray that met no wall, and the cell of an agent that is away or has no goal. */
export const NO_PIXEL: number = HM.NO_PIXEL;

export const version = `${HM.VERSION_MAJOR}.${HM.VERSION_MINOR}.${HM.VERSION_PATCH}`;
