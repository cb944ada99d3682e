// Runs every test, in Node or in a browser. `report` is what to print.
import { Mask } from "hitmask";
import "./answers.js";
import "./arrays.js";
import "./edits.js";
import "./grids.js";
import { assert, inBrowser, readText, runTests, test } from "./harness.js";
import "./memory.js";
import "./misuse.js";

// In an example, a line that ends with a value in a comment must have that value.
globalThis.assertShown = (value, shown) =>
  assert.deepEqual(ArrayBuffer.isView(value) ? [...value] : value, shown);
const examples = [...(await readText("javascript.md")).matchAll(/^```js\n(.*?)^```/gms)];
test("the manual has examples", () => assert.isNotEmpty(examples));
examples.forEach(([, text], number) =>
  test(`example ${number + 1} of the manual`, async () => {
    const checked = text
      .replace(/^(.*); +\/\/ (true|false|[[\d].*)$/gm, "assertShown($1, $2);")
      .replace(
        '"hitmask"',
        JSON.stringify(new URL("node_modules/hitmask/dist/index.js", import.meta.url)),
      );
    assert.include(checked, "assertShown");
    await import(`data:text/javascript,${encodeURIComponent(checked)}`);
  }),
);

if (inBrowser) {
  test("a mask from a canvas", () => {
    const context = new globalThis.OffscreenCanvas(40, 30).getContext("2d");
    context.fillRect(10, 5, 4, 20);
    const mask = Mask.fromImageData(context.getImageData(0, 0, 40, 30));
    assert.deepEqual(mask.bounds, { x: 10, y: 5, width: 4, height: 20 });
  });
}

export const report = (await runTests()).join("\n");
