// Writes src/header.ts: the constants of hitmask.h, and the signatures of the module's functions.
// Run it in this folder.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";

const read = (path) => readFileSync(path, "utf8").replace(/\/\*.*?\*\//gs, "");
const header = read("../include/hitmask.h");
const binding = readdirSync("wasm")
  .map((name) => read(`wasm/${name}`))
  .join("");

const constants = [
  ...header.matchAll(/^#define HM_(\w+) ([\d(].*?|INT32_MIN) *$/gm),
  ...header.matchAll(/\bHM_(\w+) = (\d+)/g),
].map(([, name, value]) => {
  const number = value.replace(/(\d)f/g, "$1").replace("INT32_MIN", "-(2 ** 31)");
  return `export const ${name} = ${number};\n`;
});

// A function whose name a macro pastes together has its declaration in that macro.
const MACROS = { "EXPORTED|QUERY|EACH_ROW": "kernel_", CROWD_PART: "crowd_" };
const declared = Object.entries(MACROS).flatMap(([macros, prefix]) => {
  const [declaration] = new RegExp(`EXPORT \\w+ ${prefix}##name[^)]*\\)`).exec(binding);
  return [...binding.matchAll(new RegExp(`^(?:${macros})\\((\\w+)`, "gm"))].map(([, name]) =>
    declaration.replace("##name", name).replaceAll("\\", ""),
  );
});

const typeOf = (declaration) => (/^uint64_t \w*$/.test(declaration) ? "bigint" : "number");
const functions = [
  ...[header, binding, ...declared]
    .join("\n")
    .matchAll(/^(?:HM_API|EXPORT) (.*?)(\w+)\((.*?)\)/gms),
].map(([, result, name, list]) => {
  const parameters = list === "void" ? [] : list.split(",").map((parameter) => parameter.trim());
  const typed = parameters.map((parameter) => `${/\w+$/.exec(parameter)}: ${typeOf(parameter)}`);
  return `  ${name}(${typed.join(", ")}): ${result === "void " ? "void" : typeOf(result)};\n`;
});

writeFileSync(
  "src/header.ts",
  `// Written by write-header.js.\n${constants.join("")}\n` +
    `export interface Functions {\n${functions.join("")}}\n`,
);
