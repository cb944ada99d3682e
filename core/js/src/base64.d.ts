/** The WebAssembly module, which `build` writes into dist/base64.js. */
declare const base64: string;
export default base64;
