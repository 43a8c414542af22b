// What `main.js` and the modes of the page know of each other.

import type { Description, Setup } from "../protocol.js";
import type { State } from "./address.js";
import type { PositionPanel } from "./position-panel.js";

/** The root that is on show. */
export interface Scene {
  state: State;
  setup: Setup;
  description: Description;
  /** Whether it stands in for a state that was refused. */
  isStandIn: boolean;
  /** Makes the root the node after these moves, unless the state has changed since. */
  goDown(moves: string[], options?: { replaces: boolean }): void;
}

export interface Shell {
  panel: PositionPanel;
  /** Changes the state, and shows it. An undefined value takes its key away. */
  go(changes: State, options?: { replaces: boolean }): void;
  /** Records a change that is on show already, unless another scene is on its way. */
  note(changes: State): void;
  /** Puts the root beside the tree, where a move makes a new root. */
  showRoot(scene: Scene): Promise<void>;
  /** Shows an error beside its field, or else above the page. */
  fail(error: unknown, fieldNames?: Record<string, string>): void;
}

export interface Mode {
  element: HTMLElement;
  show(scene: Scene): Promise<void>;
  close(): void;
}
