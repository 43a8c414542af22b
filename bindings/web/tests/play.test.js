import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, eventually, holds, onBoth, press, reload, says, settle } from "./support.js";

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
