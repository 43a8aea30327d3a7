// What the engine has said of the positions around the explorer's, so that a step shows at once.

import { explore } from "./databases.js";

/** @import { Exploration, Filter } from "../../types.js" */

const MOST_KEPT = 200;
/** The board and the analysis have the processor to themselves for so long after a step. */
const PAUSE_MS = 120;

/** Holds for one filter and one set of files. */
export class Explorations {
  #filter;
  /** By position, the oldest first. @type {Map<string, Exploration>} */
  #kept = new Map();

  /** @param {Filter} filter */
  constructor(filter) {
    this.#filter = { ...filter };
  }

  /** @param {string} position */
  async of(position) {
    return this.#kept.get(position) ?? this.#fetch(position, "");
  }

  /** Asks about each move that people played next. @param {Exploration} found @param {() => boolean} isWanted */
  async lookAhead({ position, moves }, isWanted) {
    await new Promise(resolve => setTimeout(resolve, PAUSE_MS));
    // A failure is shown if the visitor goes there.
    for (const { move } of moves) if (isWanted()) await this.#fetch(position, move).catch(() => {});
  }

  /** @param {string} record @param {string} moves */
  async #fetch(record, moves) {
    const found = await explore({ record, moves }, this.#filter);
    this.#kept.delete(found.position);
    this.#kept.set(found.position, found);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete([...this.#kept.keys()][0]);
    return found;
  }
}
