import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  enter,
  eventually,
  holds,
  onBoth,
  press,
  reload,
  says,
  settle,
  startServer,
  suite,
} from "./support.js";

onBoth("playing", (open) => {
  test("the opponent replies, shows what it thought, and moves are taken back", async (t) => {
    const page = await open(t, { mode: "play", game: "tictactoe", level: "10", moves: "a1 b2", seat: "0" });

    await cell(page, 1).click();
    await holds(page, "#moves", "a1 b2 b1 c1");
    await says(page, ".sentence", /It chooses c1/);
    await press(page, "Step back");
    await press(page, "Back to the game");
    await cell(page, 8).click();
    await says(page, ".status", "O wins");

    await press(page, "c1");
    await says(page, ".sentence", /It chooses c1/);
    await press(page, "Take back");
    await holds(page, "#moves", "a1 b2 b1 c1");
    await press(page, "New game");
    await holds(page, "#moves", "");
  });

  test("a seed repeats a weak opponent's move, and other seeds vary it", async (t) => {
    const opening = async (seed) => {
      const page = await open(t, { mode: "play", game: "connect4", seat: "1", level: "1", seed });
      await holds(page, "#moves", /^\d$/);
      return page.inputValue("#moves");
    };

    const moves = await Promise.all(["1", "1", "2", "3", "4", "5"].map(opening));

    assert.equal(moves[0], moves[1]);
    assert.ok(new Set(moves).size > 1);
  });

  test("a move that the opponent did not choose is not passed off as its own", async (t) => {
    const page = await open(t, { mode: "play", game: "tictactoe", level: "10", moves: "a1 a2", seat: "0" });
    assert.equal(await page.locator(".sentence").isVisible(), false);

    await press(page, "a2");

    await says(page, ".overlay .warning", /did not choose a2/);
  });

  test("a slip in the moves keeps its message and its text", async (t) => {
    const page = await open(t, { mode: "play", game: "tictactoe", seat: "1", moves: "b2 a1 c3" });

    await enter(page, "#moves", "b2 a1 zz");

    await says(page, "#moves-message", /zz/);
    await holds(page, "#moves", "b2 a1 zz");
  });

  test("a forced pass is offered on the board", async (t) => {
    const page = await open(t, {
      mode: "play",
      game: "othello",
      seat: "0",
      moves: "d3 c3 b3 b2 f5 a3 a1 c1",
    });

    await page.locator(".chooser button").click();

    await holds(page, "#moves", /c1 pass [a-h]\d/);
  });

  test("dice roll themselves, and a reload keeps the game", async (t) => {
    const page = await open(t, { mode: "play", game: "pig:20", seed: "1" });

    await press(page, "roll");
    await holds(page, "#moves", /^roll [1-6]/);
    await eventually(() => page.locator(".move-list button:enabled").count(), 2);
    const moves = await page.inputValue("#moves");

    await reload(page, new RegExp(`moves=${moves.replaceAll(" ", "\\+")}`));
    await holds(page, "#moves", moves);
  });

  test("every other seat is played for, by the chosen strategy", async (t) => {
    const page = await open(t, { mode: "play", game: "rolit", level: "3" });

    await page.selectOption("#opponent-name", "mcts");
    await settle(page);
    await cell(page, 29).click();

    await holds(page, "#moves", /^f4( [a-h]\d){3}$/);
    await says(page, ".status", "Red to move");
    await says(page, ".best-lines", /simulations/);
  });
});

suite("playing against a slow server", startServer, (open) => {
  test("a second click on the old board is not played for the opponent", async (t) => {
    const page = await open(t, { mode: "play", game: "tictactoe", level: "10", moves: "a1 b2", seat: "0" });
    let release;
    const released = new Promise((resume) => (release = resume));
    await page.route("**/ask", async (route) => {
      if (route.request().postData().startsWith('{"inspect"')) await released;
      await route.continue();
    });

    const isWaiting = page.waitForRequest((request) => request.postData()?.startsWith('{"inspect"'));
    await cell(page, 1).click();
    await isWaiting;
    await cell(page, 8).click();
    release();

    await holds(page, "#moves", "a1 b2 b1 c1");
  });
});
