// Asking the library in Web Workers. This file replaces the one that asks a server.
//
// A busy worker reads no message. So each search has a worker to itself, which is ended to stop it.

import { Refusal, readAnswer } from "./refusal.js";

/** @import { News, SearchOrder, Questions } from "../../../src/page/protocol.js" */

/** @typedef {{ resolve: (text: string) => void, reject: (error: Error) => void }} Asker */

const library = fetch(new URL("plytree_bg.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** @type {Worker[]} Workers that have finished a search. */
const idle = [];
/** @type {Asker[]} Those who wait for an answer, in the order of their questions. */
const askers = [];
/** @type {Promise<Worker> | null} */
let answerer = null;

async function startWorker() {
  const module = await library;
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(module);
  return worker;
}

/** @param {ErrorEvent} event */
function failure(event) {
  return new Refusal("", `The library has failed: ${event.message ?? "it would not load"}`);
}

async function startAnswerer() {
  const worker = await startWorker();
  worker.onmessage = ({ data }) => askers.shift()?.resolve(data);
  worker.onerror = (event) => {
    worker.terminate();
    answerer = null;
    for (const asker of askers.splice(0)) asker.reject(failure(event));
  };
  return worker;
}

/**
 * @template {keyof Questions} Q
 * @param {Q} question
 * @param {Questions[Q][0]} contents
 * @returns {Promise<Questions[Q][1]>}
 */
export async function ask(question, contents) {
  const worker = await (answerer ??= startAnswerer());
  worker.postMessage({ answer: JSON.stringify({ [question]: contents }) });
  return readAnswer(await new Promise((resolve, reject) => askers.push({ resolve, reject })));
}

/**
 * Runs a search to its end, or until `stop` is aborted.
 *
 * @param {SearchOrder} order
 * @param {(news: News) => void} onNews
 * @param {AbortSignal} stop
 */
export async function search(order, onNews, stop) {
  const worker = idle.pop() ?? (await startWorker());
  let isFinished = false;
  try {
    await new Promise((resolve, reject) => {
      if (stop.aborted) return resolve(null);
      stop.addEventListener("abort", resolve);
      worker.onerror = (event) => reject(failure(event));
      worker.onmessage = ({ data }) => {
        try {
          /** @type {News} */
          const news = readAnswer(data);
          isFinished = news.is_over;
          onNews(news);
          if (isFinished) resolve(null);
        } catch (error) {
          reject(error);
        }
      };
      worker.postMessage({ search: JSON.stringify({ search: order }) });
    });
  } finally {
    if (isFinished) idle.push(worker);
    else worker.terminate();
  }
}
