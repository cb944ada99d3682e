// Turns what users have into a byte a pixel, where any value but 0 is solid.
import { arrayKind, checkLength, choice, whole, wrongType, type NumberArray } from "./checks.js";
import { LimitError } from "./errors.js";
import * as HM from "./header.js";

/** Any value but 0 or false is solid. */
export type Pixels = NumberArray | readonly boolean[];

/** An ImageData, or any object with its four bytes a pixel. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
}

export interface PictureOptions {
  /**
   * Which pixels are solid: "opaque" has alpha ≥ threshold, "dark" luma < threshold, and "light"
   * luma ≥ threshold. The default, "auto", is "opaque" if any pixel is not fully so, else "dark".
   */
  solid?: "auto" | "opaque" | "dark" | "light";
  /** Default 128. */
  threshold?: number;
}

/** Checks a size, and gives its count of pixels. */
export function areaOf(width: number, height: number, least = 1): number {
  const area =
    whole("width", width, least, HM.MAX_SIDE) * whole("height", height, least, HM.MAX_SIDE);
  if (area <= HM.MAX_PIXELS) return area;
  throw new LimitError(`${width} × ${height} is over the limit of ${HM.MAX_PIXELS} pixels`);
}

/** Fills `bytes` from as many pixels. */
export function copyPixels(name: string, pixels: Pixels, bytes: Uint8Array): Uint8Array {
  const kind = Array.isArray(pixels) ? "Array" : arrayKind(pixels);
  if (!kind) throw wrongType(name, "an array", pixels);
  checkLength(name, pixels, bytes.length);
  if (kind.includes("8")) {
    bytes.set(pixels as Uint8Array);
    return bytes;
  }
  for (let i = 0; i < bytes.length; i++) {
    const pixel = pixels[i];
    if (typeof pixel !== "number" && typeof pixel !== "boolean") {
      throw wrongType(`${name}[${i}]`, "a number or a boolean", pixel);
    }
    bytes[i] = Number(pixel !== 0 && pixel !== false);
  }
  return bytes;
}

function hasAlpha(data: Picture["data"]): boolean {
  for (let i = 3; i < data.length; i += 4) if (data[i] < 255) return true;
  return false;
}

export function pixelsOfPicture(picture: Picture, options: PictureOptions): Uint8Array {
  const { solid = "auto", threshold = 128 } = options;
  if (!arrayKind(picture?.data)?.startsWith("Uint8")) {
    throw wrongType("image", "an ImageData with 8 bits a channel", picture);
  }
  const { data } = picture;
  const bytes = new Uint8Array(areaOf(picture.width, picture.height));
  checkLength("image.data", data, 4 * bytes.length);
  whole("threshold", threshold, 0, 255);
  const auto = solid === "auto" && hasAlpha(data);
  const byAlpha = choice("solid", solid, { auto, opaque: true, dark: false, light: false });
  const [below, above] = byAlpha || solid === "light" ? [0, 1] : [1, 0];
  for (let i = 0, at = 0; i < bytes.length; i++, at += 4) {
    const thousandths = byAlpha
      ? 1000 * data[at + 3]
      : 299 * data[at] + 587 * data[at + 1] + 114 * data[at + 2];
    bytes[i] = thousandths < 1000 * threshold ? below : above;
  }
  return bytes;
}
