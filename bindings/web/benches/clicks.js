// Times clicks on a page of over 10,000 nodes, from the click to the frame that shows its answer.

import { launch, settle, startServer, startStatic } from "../tests/support.js";

const CLICKS = 40;
const SCENES = [
  ["exploring", { game: "chess", moves: "e4", open: "**" }],
  ["watching", { mode: "watch", game: "chess", moves: "e4", strategy: "minimax", depth: "3", open: "**" }],
];

/** Runs in the page. Clicks a node that is in view, and waits until the board and the tree show it. */
async function timeClick(turn) {
  const surface = document.querySelector(".surface");
  const { left, top } = surface.getBoundingClientRect();
  const boxes = [...surface.querySelectorAll(".node[aria-selected=false]")];
  // From afar the nodes are dots, which a path draws.
  const outlines = [...surface.querySelectorAll(".dot")].map((path) => path.getAttribute("d"));
  const dots = [...outlines.join("").matchAll(/M([\d.]+),([\d.]+)/g)];
  const [, x, y] = dots[(37 * turn) % dots.length] ?? [0, 0, 0];
  const where = { bubbles: true, clientX: left + Number(x), clientY: top + Number(y) };
  const target = boxes[(7 * turn) % boxes.length] ?? surface;
  const line = document.querySelector(".picture .line");

  const answered = new Promise((resume) => new MutationObserver(resume).observe(line, { childList: true }));
  const started = performance.now();
  target.dispatchEvent(new MouseEvent("click", where));
  await answered;
  await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  return performance.now() - started;
}

async function report(page, name) {
  const times = [];
  for (let turn = 0; turn < CLICKS; turn++) {
    times.push(await page.evaluate(timeClick, turn));
    await page.waitForTimeout(200);
  }
  times.sort((one, other) => one - other);
  const nodes = await page.locator(".surface").getAttribute("data-nodes");
  console.log(
    `${name}, ${nodes} nodes: median ${times[CLICKS / 2].toFixed()} ms, longest ${times.at(-1).toFixed()} ms`,
  );
}

const browser = await launch();
for (const [kind, start] of Object.entries({ served: startServer, static: startStatic })) {
  const site = await start();
  for (const [job, state] of SCENES) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 800 } });
    await page.goto(`${site.address}#${new URLSearchParams({ ...state, at: "5.5.5" })}`);
    await settle(page);
    await report(page, `${kind}, ${job}, close up`);
    await page.getByLabel("Fit the whole tree").click();
    await settle(page);
    await report(page, `${kind}, ${job}, from afar`);
    await page.close();
  }
  site.stop();
}
await browser.close();
