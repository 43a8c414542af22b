import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  FIGURE,
  eventually,
  labels,
  launch,
  newPage,
  node,
  plytree,
  press,
  says,
  startServer,
  suite,
} from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "plytree-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "figure.txt"), FIGURE);
const figure = `file:${join(folder, "figure.txt")}`;

describe("a picture in one file", () => {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());

  async function draw(t, ...flags) {
    const path = join(folder, "page.html");
    plytree("tree", "--out", path, ...flags);
    const address = pathToFileURL(path).href;
    const page = await newPage(browser, t, address);
    await page.goto(address);
    await page.waitForSelector(".node");
    return page;
  }

  for (const [flags, trees, lists] of [
    ["--seed 0", 1, 0],
    ["--strategy strong --strategy mcts:simulations=20", 2, 0],
    ["--strategy mtdf --strategy sss --pass all", 2, 2],
    ["--strategy minimax --strategy pvs --diff", 1, 0],
  ]) {
    test(`it draws itself with ${flags}`, async (t) => {
      const page = await draw(t, "--game", "othello", "--depth", "3", ...flags.split(" "));

      await eventually(() => node(page, 0, "root").count(), trees);
      assert.equal(await page.getByLabel("Pass").count(), lists);
      await node(page, 1, "d3").first().click();
      await says(page, ".status", "White to move");
      assert.equal(await page.locator(".board .piece").count(), 5);
    });
  }

  test("it steps through the visits, and shows what was pruned", async (t) => {
    const page = await draw(t, "--game", figure, "--strategy", "alphabeta:deepening=off");
    await eventually(() => labels(page, ".node:has(.cross)"), ["4", "6"]);

    await press(page, "First step");
    await press(page, "Step forward");

    await says(page, ".sentence", /visits b, and scores it \+3/);
    await eventually(() => labels(page, ".node.future[aria-level='2']"), ["c", "d"]);
  });
});

suite(
  "a server that was given a file",
  () => startServer("--game", figure, "--strategy", "minimax", "--depth", "1"),
  (open) => {
    test("the page opens with its flags", async (t) => {
      const page = await open(t, { mode: "watch" });

      await says(page, ".sentence", /after 4 nodes/);
      assert.equal(await page.inputValue("#strategy-name"), "minimax");
    });

    test("its scores are said to be for Max, even when Min is the opponent", async (t) => {
      const page = await open(t, { mode: "play", seat: "0", moves: "b" });

      await says(page, ".status", /wins/);

      await says(page, ".legend .remark", /^Scores are for Max/);
    });

    test("a link cannot name any other file", async (t) => {
      const page = await open(t, { game: "file:Cargo.toml" });

      await says(page, ".message:not(:empty)", /game "file"/);
      assert.deepEqual(await labels(page, ".node"), ["a", "b", "c", "d"]);
    });
  },
);
