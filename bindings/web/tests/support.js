// Chromium, and the two ways to serve the page. PLYTREE names the command, and SITE the static build.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe } from "node:test";
import { chromium } from "playwright-core";

export const PLYTREE = process.env.PLYTREE ?? "target/release/plytree";
export const SITE = process.env.SITE ?? "site";
/** Russell and Norvig's figure of alpha-beta, whose value is 3. Only 4 and 6 are pruned. */
export const FIGURE = "a max: b c d\nb min: 3 12 8\nc min: 2 4 6\nd min: 14 5 2";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export function plytree(...words) {
  return execFileSync(PLYTREE, words, { encoding: "utf8" });
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

export async function startServer(...flags) {
  const server = spawn(PLYTREE, ["explore", "--no-open", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, stop: () => server.kill() };
}

/** Serves the static build from a folder of a site, with no special header. */
export async function startStatic() {
  const server = createServer(async (request, response) => {
    const name = request.url.replace("/somewhere/", "") || "index.html";
    const body = await readFile(join(SITE, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/somewhere/`, stop };
}

/** A page that fails its test on any error, or any request to elsewhere. */
export async function newPage(browser, test, home, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 800 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Runs `tests` with a function that opens the page in a state. */
export function suite(name, start, tests) {
  describe(name, () => {
    let browser, site;
    before(async () => ([browser, site] = await Promise.all([launch(), start()])));
    after(() => Promise.all([browser.close(), site.stop()]));
    tests(async (test, state, options) => {
      const page = await newPage(browser, test, site.address, options);
      await page.goto(`${site.address}#${new URLSearchParams(state)}`);
      if (!options?.isBusy) await settle(page);
      return page;
    });
  });
}

/** Runs `tests` against the server and against the static build. */
export function onBoth(name, tests) {
  suite(`${name}, served`, startServer, tests);
  suite(`${name}, static`, startStatic, tests);
}

export async function settle(page) {
  await page.waitForSelector("main[aria-busy=false]");
  await page.evaluate(
    () => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))),
  );
}

/** Waits until `read` gives what is expected: an equal value, or text that fits a pattern. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (let tries = 600; ; tries--) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (tries === 0) throw error;
      await new Promise((resume) => setTimeout(resume, 50));
    }
  }
}

export const says = (page, selector, expected) =>
  eventually(() => page.locator(selector).first().textContent(), expected);
export const holds = (page, selector, expected) => eventually(() => page.inputValue(selector), expected);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
export const cell = (page, number) => page.locator(`[data-cell="${number}"]`);

/** The node at a ply whose label is this. */
export function node(page, ply, label) {
  const text = page.locator("text.label").getByText(label, { exact: true });
  return page.locator(`.node[aria-level="${ply + 1}"]`).filter({ has: text });
}

/** The labels of the nodes that a selector finds, sorted. */
export async function labels(page, selector) {
  return (await page.locator(`${selector} text.label`).allTextContents()).sort();
}

export async function counters(page) {
  const pairs = await page.$$eval("[data-count]", (all) =>
    all.map((it) => [it.dataset.count, it.textContent]),
  );
  return Object.fromEntries(pairs.map(([name, count]) => [name, Number(count.replaceAll(",", ""))]));
}

export async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
  await settle(page);
}

/** Reloads once the address has caught up. */
export async function reload(page, address) {
  await eventually(() => decodeURIComponent(page.url()), address);
  await page.reload();
  await settle(page);
}
