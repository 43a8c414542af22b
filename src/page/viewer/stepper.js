// The controls that play, pause and step through a search, and the sentence of the present step.

import { html, icon, iconButton, set, showCount } from "./dom.js";

const PLAY = "M8 5v14l11-7z";
const PAUSE = "M8 5v14M16 5v14";
/** Steps a second. */
const SPEEDS = [0.5, 1, 3, 10, 50];

export class Stepper {
  /** The present step, from 0. */
  step = 0;
  #count = 0;
  #timer = 0;
  #slider = html("input", { type: "range", min: 0, max: 0, "aria-label": "Step" });
  #counter = html("output", { class: "count", "aria-live": "off" });
  #kind = html("span", { class: "kind" });
  #text = html("span");
  #sentence = html("p", { class: "sentence", "aria-live": "polite" }, this.#kind, this.#text);
  #play = set(
    iconButton("Play", PLAY, () => (this.#timer ? this.pause() : this.#start())),
    { class: "primary" },
  );
  #speed = html("select", { "aria-label": "Speed" });
  #onStep;

  /** @param {(step: number) => void} onStep Hears of each step that the user takes or plays. */
  constructor(onStep) {
    this.#onStep = onStep;
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${speed}/s`, String(speed), false, speed === 1)));
    this.#speed.addEventListener("change", () => this.#timer && this.#schedule());
    this.#slider.addEventListener("input", () => this.#jump(Number(this.#slider.value)));
    const controls = html(
      "div",
      { class: "controls" },
      iconButton("First step", "M6 6v12M18 6l-7 6 7 6", () => this.#jump(0)),
      iconButton("Step back", "M15 6l-7 6 7 6", () => this.#jump(this.step - 1)),
      this.#play,
      iconButton("Step forward", "M9 6l7 6-7 6", () => this.#jump(this.step + 1)),
      iconButton("Last step", "M18 6v12M6 6l7 6-7 6", () => this.#jump(Infinity)),
      this.#slider,
      this.#counter,
      this.#speed,
    );
    this.element = html("div", { class: "stepper" }, this.#sentence, controls);
  }

  /**
   * @param {number} step
   * @param {number} count
   * @param {string} kind
   * @param {string} text
   */
  show(step, count, kind, text) {
    this.step = step;
    this.#count = count;
    this.#slider.max = String(count - 1);
    this.#slider.value = String(step);
    this.#counter.textContent = count > 0 ? `${showCount(step + 1)} / ${showCount(count)}` : "";
    set(this.#kind, { hidden: !kind, "data-kind": kind }).textContent = kind;
    this.#text.textContent = text;
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#showPlaying(false);
  }

  #start() {
    if (this.step >= this.#count - 1) this.#go(0);
    this.#schedule();
    this.#showPlaying(true);
  }

  #schedule() {
    clearInterval(this.#timer);
    const advance = () => (this.step < this.#count - 1 ? this.#go(this.step + 1) : this.pause());
    this.#timer = setInterval(advance, 1000 / Number(this.#speed.value));
  }

  /** @param {boolean} isPlaying */
  #showPlaying(isPlaying) {
    const name = isPlaying ? "Pause" : "Play";
    set(this.#play, { title: name, "aria-label": name }).replaceChildren(icon(isPlaying ? PAUSE : PLAY));
    this.#sentence.ariaLive = isPlaying ? "off" : "polite";
  }

  /** @param {number} step */
  #jump(step) {
    this.pause();
    this.#go(step);
  }

  /** @param {number} step */
  #go(step) {
    if (this.#count > 0) this.#onStep(Math.max(0, Math.min(this.#count - 1, step)));
  }
}
