import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  counters,
  enter,
  eventually,
  holds,
  labels,
  node,
  onBoth,
  plytree,
  press,
  reload,
  says,
  settle,
} from "./support.js";

const shownNodes = (page) => page.locator(".surface").getAttribute("data-nodes");

onBoth("exploring", (open) => {
  test("a node is computed only when it is clicked, and only once", async (t) => {
    const page = await open(t, { game: "tictactoe" });
    assert.deepEqual(await counters(page), {
      generated: 1,
      hashed: 1,
      evaluated: 1,
      reused: 0,
      "on the page": 10,
    });

    await node(page, 1, "b2").click();
    await eventually(() => counters(page), {
      generated: 2,
      hashed: 2,
      evaluated: 2,
      reused: 0,
      "on the page": 18,
    });
    await node(page, 1, "b2").click();
    await eventually(() => counters(page), {
      generated: 2,
      hashed: 2,
      evaluated: 2,
      reused: 1,
      "on the page": 10,
    });
  });

  test("the board, the hash and the criteria follow the selected node", async (t) => {
    const page = await open(t, { game: "chess" });
    const { hash } = JSON.parse(plytree("eval", "--moves", "e4", "--json"));

    await node(page, 1, "e4").click();

    await says(page, ".status", "Black to move");
    await says(page, "[data-fact=Hash]", hash);
    assert.equal(await page.locator(".chessman").count(), 32);
    assert.deepEqual(await page.locator(".criteria tbody th").allTextContents(), [
      "material",
      "piece-square",
    ]);
  });

  test("every shipped board takes a move", async (t) => {
    const page = await open(t, { game: "tictactoe" });
    const moves = [
      ["tictactoe", "marks", [5], "c2"],
      ["chess", "chequered", [6, 21], "Nf3"],
      ["connect4", "columns", [37], "3"],
      ["othello", "discs", [19], "d3"],
      ["kalah", "pits", [1], "2"],
      ["hex", "hexagons", [13], "c2"],
      ["breakthrough", "chequered", [8, 17], "a2b3"],
      ["nim", "heaps", [6], "b3"],
      ["inarow", "columns", [13], "2"],
      ["rolit", "discs", [29], "f4"],
      ["tiles", "tiles", [4], "D"],
      ["morpion", "points", [47, 44], "f4-i4"],
    ];
    for (const [game, style, cells, move] of moves) {
      await page.selectOption("#choice", game);
      await settle(page);
      assert.equal(await page.locator(".board svg").getAttribute("class"), style);
      for (const number of cells) await cell(page, number).click();
      await says(page, ".picture .line", `after ${move}`);
    }
  });

  test("a piece can be dragged, and a promotion is chosen", async (t) => {
    const page = await open(t, { game: "chess", position: "3k4/P7/8/8/8/8/8/4K2R w K - 0 1" });

    await cell(page, 48).dragTo(cell(page, 56));
    await page.keyboard.press("Escape");
    await eventually(() => page.locator(".chooser").isVisible(), false);
    await cell(page, 48).click();
    await cell(page, 56).click();
    await page.locator(".chooser").getByText("a8=N").click();

    await says(page, ".picture .line", "after a8=N");
  });

  test("a game with no board has its text and a list of moves", async (t) => {
    const page = await open(t, { game: "pig:10" });

    await press(page, "roll");
    await says(page, ".status", "First to roll");
    await press(page, "5");

    await says(page, ".board pre", /First +0 of 10 \+ 5 in the pot/);
  });

  test("a reload gives the same view, and Back the one before", async (t) => {
    const page = await open(t, { game: "connect4:5x4", moves: "3" });
    await node(page, 1, "2").click();
    await node(page, 2, "5").click();
    await says(page, ".picture .line", "after 2 5");

    await reload(page, /at=\d\.\d/);
    assert.deepEqual(await labels(page, ".node.evaluated"), ["2", "5", "root"]);
    await says(page, ".picture .line", "after 2 5");

    await press(page, "Make this the root");
    await holds(page, "#moves", "3 2 5");
    await page.goBack();
    await holds(page, "#moves", "3");
    await says(page, ".picture .line", "after 2 5");
  });

  test("the tree and the moves work by keyboard", async (t) => {
    const page = await open(t, { game: "connect4" });

    await page.focus(".surface");
    for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await eventually(() => shownNodes(page), "15");
    await page.keyboard.press("ArrowDown");
    await says(page, ".picture .line", "after 3 4");

    await page.locator(".move-list button").first().focus();
    for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await says(page, ".picture .line", "after 3 4 7");
  });

  test("dragging pans, and the wheel zooms", async (t) => {
    const page = await open(t, { game: "connect4" });
    const box = () => node(page, 1, "4").locator(".box").boundingBox();
    const start = await box();

    await page.mouse.move(start.x + 5, start.y + 5);
    await page.mouse.down();
    await page.mouse.move(start.x + 65, start.y + 45, { steps: 4 });
    await page.mouse.up();
    await eventually(async () => Math.abs((await box()).x - start.x - 60) < 2, true);
    assert.equal((await counters(page)).generated, 1);

    await page.mouse.wheel(0, 200);
    await eventually(async () => (await box()).width < 0.8 * start.width, true);
  });

  test("thousands of nodes are few elements, and there is a limit", async (t) => {
    const page = await open(t, { game: "chess", open: "**" });
    // Perft counts 20, 400 and 8,902 lines.
    await eventually(() => shownNodes(page), "9323");
    assert.ok((await page.locator(".surface *").count()) < 1500);

    await press(page, "Open a ply");
    await says(page, ".overlay .warning", /Past 20,000 nodes/);
    assert.ok((await counters(page))["on the page"] < 26_000);
  });

  test("a tablebase colours moves by their true values", async (t) => {
    const page = await open(t, { game: "tictactoe", moves: "b2" });

    await press(page, "Solve");

    // Against the centre, only a corner draws.
    await eventually(() => labels(page, ".node:has(circle.draw)"), ["a1", "a3", "c1", "c3"]);
    assert.deepEqual(await labels(page, ".node:has(circle.loss)"), ["a2", "b1", "b3", "c2"]);
    assert.equal(await page.locator(".hint.loss").count(), 4);
  });

  test("the slowest loss is starred, and the tablebase goes when its position is left", async (t) => {
    const page = await open(t, { game: "tictactoe", moves: "b2 b1 a1", solve: "b2 b1" });

    // Only c3 stops three in a row.
    assert.deepEqual(await page.locator(".move-list button", { hasText: "★" }).allTextContents(), [
      "c3 loss in 4 ★",
    ]);

    await enter(page, "#moves", "");
    await says(page, "#solved", "");
  });

  test("bad input gets a message beside its field, and the page carries on", async (t) => {
    const page = await open(t, { game: "chess", position: "8/8 w", open: "((((*9", at: "x.99" });
    await says(page, "#position-message", /\S/);
    await says(page, ".status", "White to move");

    await enter(page, "#position", "");
    await enter(page, "#moves", "e4 Ke3");
    await says(page, "#moves-message", /^move 2: "Ke3"/);
    await enter(page, "#moves", "e4");
    await says(page, ".status", "Black to move");
    assert.equal(await page.locator(".message:not(:empty)").count(), 0);

    await press(page, "Solve");
    await says(page, "#solve-message", /MiB/);
    await page.selectOption("#choice", "hex");
    await enter(page, "#game", "99");
    await says(page, "#game-message", /99/);
  });

  test("names stay text", async (t) => {
    const name = "<img/src=x><b>&amp;";
    const graph = JSON.stringify({
      root: name,
      nodes: { [name]: { moves: { [name]: "x" } }, x: { payoff: 1 } },
    });

    for (const mode of ["explore", "watch", "prune", "play"]) {
      const page = await open(t, { mode, graph, moves: mode === "play" ? name : "" });
      assert.ok((await page.locator("main").innerText()).includes(name), mode);
      assert.equal(await page.locator("img").count(), 0);
    }
  });

  test("a tablet in the dark shows the tree and the board at once", async (t) => {
    const tablet = { viewport: { width: 820, height: 1180 }, hasTouch: true, colorScheme: "dark" };
    const page = await open(t, { game: "hex:5" }, tablet);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

    await cell(page, 12).tap();
    await says(page, ".picture .line", "after c3");
    const [tree, board] = await Promise.all([".tree", ".board"].map((it) => page.locator(it).boundingBox()));
    assert.ok(tree.height > 400 && tree.y + tree.height <= board.y && board.y + board.height <= 1180);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 820);

    assert.notEqual(await background(), "rgb(255, 255, 255)");
    await press(page, "Switch between light and dark");
    assert.equal(await background(), "rgb(255, 255, 255)");
  });
});
