import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FIGURE,
  counters,
  enter,
  eventually,
  holds,
  labels,
  node,
  onBoth,
  press,
  reload,
  says,
  settle,
} from "./support.js";

/** Steps forward until a step of this kind. */
async function stepTo(page, kind) {
  for (let left = 200; left > 0; left--) {
    await page.locator("[aria-label='Step forward']").dispatchEvent("click");
    if ((await page.locator(".kind").getAttribute("data-kind")) === kind) return;
  }
  assert.fail(`no step is a ${kind}`);
}

onBoth("watching", (open) => {
  test("each step says what happened and why, forward and back", async (t) => {
    const page = await open(t, { mode: "watch", graph: FIGURE });
    await says(page, ".sentence", /It chooses b, and expects \+3/);

    await press(page, "First step");
    await stepTo(page, "cutoff");
    await says(
      page,
      ".sentence",
      /With 2, Min holds the score to at most \+2\. But Max already has \+3, by playing b at the root/,
    );
    await eventually(() => labels(page, ".node:has(.cross)"), ["4", "6"]);
    await says(page, ".picture .line", "after c");

    await press(page, "Step back");
    await press(page, "Step back");
    await says(page, ".sentence", /Max tries c\. Min is to move\. The window is α = \+3, β = \+∞/);
    await eventually(() => labels(page, ".node:has(.cross)"), []);
    await reload(page, /step=8/);
    await says(page, ".sentence", /Max tries c/);
  });

  test("a search plays by itself, and pauses", async (t) => {
    const page = await open(t, { mode: "watch", game: "connect4" });
    const step = async () => Number(await page.inputValue("[aria-label=Step]"));

    await page.selectOption("[aria-label=Speed]", "10");
    await page.locator(".controls").getByLabel("Play").click();
    await eventually(async () => (await step()) > 2 && (await step()) < 100, true);
    await press(page, "Pause");

    const paused = await step();
    await page.waitForTimeout(300);
    assert.equal(await step(), paused);
  });

  test("a hit in the table, and the phases of a simulation, are named", async (t) => {
    const page = await open(t, {
      mode: "watch",
      graph: "a max: b c\nb min: d\nc min: d\nd max: e 1\ne min: 5 7",
      strategy: "alphabeta:deepening=off,table-depth=1",
      step: "1",
    });
    await stepTo(page, "table");
    await says(page, ".sentence", /transposition table already holds this position's score: (at most )?\+5/);

    const mcts = await open(t, { mode: "watch", game: "tictactoe", strategy: "mcts", step: "1" });
    for (const [kind, text] of [
      ["expansion", /X has never tried/],
      ["simulation", /rollout/],
      ["backup", /2 nodes on the path/],
      ["selection", /Simulation 2/],
    ]) {
      await stepTo(mcts, kind);
      await says(mcts, ".sentence", text);
    }
  });

  test("a strategy's keys are set in a form, and a bad one is refused beside it", async (t) => {
    const page = await open(t, { mode: "watch", game: "tictactoe", depth: "2" });

    await page.selectOption("#strategy-name", "minimax");
    await eventually(async () => (await counters(page)).visits, 1 + 9 + 72);
    await page.getByText("All keys").click();
    await page.selectOption(".keys [name=deepening]", "on");
    await holds(page, "#strategy", "deepening=on");
    await eventually(async () => (await counters(page)).visits, 10 + 82);

    await enter(page, "#strategy", "deepning=on");
    await says(page, "#strategy-message", /deepening/);
    await enter(page, "#strategy", "fitness=Cargo.toml");
    await says(page, "#strategy-message", /fitness "Cargo.toml"/);
    await enter(page, "#strategy", "");
    await enter(page, "#time", "2h");
    await says(page, "#time-message", /at most 60 seconds/);
    await enter(page, "#time", "");
    await says(page, ".sentence", /after 82 nodes/);
  });

  test("a long search is folded, shows its lines as it goes, and stops", async (t) => {
    const page = await open(
      t,
      { mode: "watch", game: "chess", strategy: "pvs", depth: "40" },
      { isBusy: true },
    );

    await says(page, ".best-lines tr", /^depth [6-9]/);
    await says(page, ".overlay .warning", /folded/);
    await page.locator(".node[aria-level='2']").first().dispatchEvent("click");
    await says(page, ".status", "Black to move");
    await press(page, "Stop");

    await says(page, ".sentence", /is stopped/);
    assert.ok(Number(await page.locator("[aria-label=Step]").getAttribute("max")) < 31_000);
    await enter(page, "#depth", "1");
    await says(page, ".sentence", /after 21 nodes/);
  });

  test("two searches mark what only one visited", async (t) => {
    const page = await open(t, { mode: "compare", graph: FIGURE, strategy: "by-hand", rival: "minimax" });

    await says(page, ".tally", "Both visit 11, only A 0, and only B 2.");
    assert.deepEqual(await labels(page, ".node.second"), ["4", "6"]);

    await page.selectOption("#strategy-name", "minimax");
    await page.selectOption("#rival-name", "by-hand");
    await says(page, ".tally", "Both visit 11, only A 2, and only B 0.");
    await enter(page, "#rival", "x=1");
    await says(page, "#rival-message", /"x"/);
  });

  test("a student's marks are checked", async (t) => {
    const page = await open(t, { mode: "prune", graph: FIGURE });

    await node(page, 2, "4").click();
    await node(page, 2, "5").click();
    await press(page, "Check");
    await says(page, ".verdict", /^Not yet: 2 mistakes/);
    await eventually(
      () => Promise.all(["right", "wrong", "missed"].map((it) => labels(page, `.node.${it}`))),
      [["4"], ["5"], ["6"]],
    );

    await node(page, 2, "5").click();
    await node(page, 2, "6").click();
    await press(page, "Check");
    await press(page, "Prune");
    await reload(page, /marks=1\.1,1\.2&checked=1/);
    await says(page, ".verdict", "Right. Alpha-beta prunes 2 branches.");
  });

  test("a tree is typed, or drawn at random", async (t) => {
    const page = await open(t, { game: "chess" });

    await page.selectOption("#choice", "a tree of your own");
    await page.fill("#graph", "a max: b 1\nb mim: 2");
    await says(page, "#graph-message", /^line 2: .*mim/);
    await page.fill("#graph", "a max: b 1\nb min: 2");
    await eventually(() => labels(page, ".node"), ["1", "a", "b"]);
    await page.selectOption("#choice", "hex");
    await page.selectOption("#choice", "a tree of your own");
    await holds(page, "#graph", "a max: b 1\nb min: 2");

    await press(page, "Draw one at random");
    await holds(page, "#graph", /^a max: b c( d)?\nb min: /);
    await press(page, "Prune");
    await settle(page);
    assert.ok((await labels(page, ".node[aria-level='4']")).length >= 8);
  });
});
