// Asking the library, through the server. The static build has its own file of this name.

import { Refusal, readAnswer } from "./refusal.js";

/** @import { News, SearchOrder, Questions } from "../protocol.js" */

/** The longest wait between looks at a search, in milliseconds. */
const LONGEST_WAIT = 100;

/**
 * @template {keyof Questions} Q
 * @param {Q} question
 * @param {Questions[Q][0]} contents
 * @returns {Promise<Questions[Q][1]>}
 */
export async function ask(question, contents) {
  const body = JSON.stringify({ [question]: contents });
  const response = await fetch("ask", { method: "POST", body }).catch(() => {
    throw new Refusal("", "plytree does not answer: start it again, and open its new address.");
  });
  const text = await response.text();
  if (!response.ok) throw new Refusal("", text);
  return readAnswer(text);
}

/**
 * Runs a search to its end, or until `stop` is aborted.
 *
 * @param {SearchOrder} order
 * @param {(news: News) => void} onNews
 * @param {AbortSignal} stop
 */
export async function search(order, onNews, stop) {
  const number = await ask("search", order);
  // Otherwise the search would outlast a reload, and slow the next one.
  const abandon = () => navigator.sendBeacon("ask", JSON.stringify({ stop: number }));
  addEventListener("pagehide", abandon);
  try {
    for (let wait = 4; ; wait = Math.min(LONGEST_WAIT, 2 * wait)) {
      const news = await ask(stop.aborted ? "stop" : "poll", number);
      onNews(news);
      if (news.is_over) return;
      if (!news.told.has_more) await new Promise((resume) => setTimeout(resume, wait));
    }
  } finally {
    removeEventListener("pagehide", abandon);
  }
}
