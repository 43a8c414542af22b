import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, plytree, startStatic, suite } from "./support.js";

/** A game, a strategy and a limit. "full" marks those that must use up the memory for their statistics. */
const SEARCHES = [
  ["chess", "minimax", "depth", "3"],
  ["chess", "pvs", "depth", "6"],
  ["chess", "strong", "depth", "9"],
  ["chess", "bishbosh", "depth", "4"],
  ["chess", "mcts:playout=fitness,select=puct", "simulations", "5000"],
  ["connect4", "mtdf", "depth", "14"],
  ["connect4", "mcts", "simulations", "250000", "full"],
  ["connect4", "mcts:transpositions=on", "simulations", "150000", "full"],
  ["connect4:5x4", "proof", "nodes", "300000"],
  ["connect4:5x4", "solver", "nodes", "300000"],
  ["othello", "sss", "depth", "7"],
  ["othello", "bestfirst", "nodes", "50000"],
  ["hex:7", "mcts:select=grave", "simulations", "30000", "full"],
  ["kalah", "alphabeta:skill=6", "depth", "20"],
  ["breakthrough", "dual", "depth", "4"],
  ["pig", "expectimax", "depth", "8"],
  ["uniform", "alphabeta", "depth", "6"],
  ["tictactoe", "mcts:select=gumbel", "simulations", "500"],
  ["rolit", "brs", "depth", "5"],
  ["nim", "maxn", "depth", "6"],
  ["inarow", "paranoid", "depth", "8"],
  ["tiles", "idastar", "nodes", "100000"],
  ["tiles", "astar", "nodes", "1000000"],
  ["morpion", "nrpa", "nodes", "50000"],
  ["morpion", "nmcs", "nodes", "50000"],
];

/** Runs in the page. */
async function lastReport([game, strategy, limit, value]) {
  const { search } = await import(new URL("app/engine.js", location.href));
  const setup = {
    rules: { game, graph: null, position: "", solve: null },
    moves: "",
    strategy: null,
    page: "",
  };
  const reports = [];
  const order = { setup, strategy, fields: { [limit]: value }, level: null };
  await search(order, (news) => reports.push(...news.reports), new AbortController().signal);
  return reports.at(-1);
}

suite("the static build", startStatic, (open) => {
  test("its searches have the native counts of nodes, and the same lines", async (t) => {
    const page = await open(t, { game: "tictactoe" });
    for (const search of SEARCHES) {
      await t.test(search.join(" "), async () => {
        const [game, strategy, limit, value, full] = search;
        const native = JSON.parse(
          plytree("search", "--game", game, "--strategy", strategy, `--${limit}`, value, "--json"),
        );

        const { nodes, lines } = await page.evaluate(lastReport, search);

        assert.deepEqual({ nodes, pv: lines[0].moves }, { nodes: native.nodes, pv: native.pv });
        if (full) assert.equal(native.full, true);
      });
    }
  });

  test("it is under 1.5 MB gzipped", () => {
    const entries = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
    const sizes = entries.map((it) => gzipSync(readFileSync(join(it.parentPath, it.name))).length);

    const bytes = sizes.reduce((sum, size) => sum + size);

    assert.ok(bytes < 1_500_000, `${bytes} bytes`);
  });
});
