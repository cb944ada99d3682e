// Runs the tests in the outside project that check-package makes, and ends with their count:
//   node --expose-gc run.js node|chromium|vite-build|vite-dev
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, resolve } from "node:path";
import process from "node:process";

const HOST = "127.0.0.1";
const CHROMIUM_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-sync",
  "--disable-background-networking",
  "--disable-component-update",
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${HOST}`,
  "--js-flags=--expose-gc",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

/** Writes index.html, which posts the `report` that a module exports. */
function writePage(module, imports = {}) {
  const page = `<!doctype html><meta charset="utf-8">
    <script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module">
      import("${module}")
        .then(({ report }) => report, (error) => error.stack)
        .then((body) => fetch("/report", { method: "POST", body }));
    </script>`;
  writeFileSync("index.html", page);
}

function serveFolder(folder) {
  return (request, response) => {
    const path = folder + new URL(request.url, `http://${HOST}`).pathname;
    const type = { ".js": "text/javascript", ".html": "text/html" }[extname(path)] ?? "text/plain";
    try {
      const body = readFileSync(path);
      response.writeHead(200, { "content-type": type }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  };
}

/** Opens index.html in Chromium, and gives its report. */
async function visit(serve) {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return serve(request, response);
    let body = "";
    for await (const text of request.setEncoding("utf8")) body += text;
    response.end();
    server.emit("report", body);
  });
  await once(server.listen(0, HOST), "listening");
  const profile = `--user-data-dir=${resolve(mkdtempSync("profile"))}`;
  const url = `http://${HOST}:${server.address().port}/index.html`;
  const browser = spawn(process.env.CHROMIUM, [...CHROMIUM_FLAGS, profile, url], {
    stdio: "ignore",
    timeout: 600_000,
  });
  const ended = once(browser, "exit").then(() => ["Chromium ended with no report"]);
  const [report] = await Promise.race([once(server, "report"), ended]);
  browser.kill();
  await ended;
  return report;
}

/** The manual's first example, as a game that Vite is given with no settings. */
async function prepareVite() {
  const [, example] = /^```js\n(.*?)^```/ms.exec(readFileSync("javascript.md", "utf8"));
  const verdict = 'level.ray(0.5, 3, 1, 0) === 3.5 ? "1 passed, 0 failed" : "0 passed, 1 failed"';
  writeFileSync("game.js", `${example}export const report = ${verdict};`);
  writePage("./game.js");
  return import("vite");
}

const WAYS = {
  node: async () => (await import("./suite.js")).report,
  chromium() {
    writePage("./suite.js", {
      hitmask: "/node_modules/hitmask/dist/index.js",
      chai: "/node_modules/chai/index.js",
    });
    return visit(serveFolder("."));
  },
  async "vite-build"() {
    await (await prepareVite()).build({ logLevel: "error" });
    return visit(serveFolder("dist"));
  },
  async "vite-dev"() {
    const server = { middlewareMode: true, ws: false };
    const vite = await (await prepareVite()).createServer({ logLevel: "error", server });
    return visit(vite.middlewares).finally(() => vite.close());
  },
};

const report = await WAYS[process.argv[2]]();
process.stdout.write(`${report}\n`, () => process.exit(/ passed, 0 failed$/.test(report) ? 0 : 1));
