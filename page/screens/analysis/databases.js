// The visitor's own files of games, which the engine's session holds for the explorer.

import { h } from "../../elements/dom.js";
import { counted } from "../../elements/words.js";
import { ask } from "../../engine/engine.js";
import { reasonOf } from "../../shell/failure.js";
import { inform, post, warn, withdraw } from "../../shell/notices.js";

/** @import { Exploration, Filter, GameText } from "../../types.js" */

/** Sends `change` when files have been added. */
export const databases = new EventTarget();

/** The files that the session has taken. @type {File[]} */
let taken = [];
/** Settles when no file is on its way. @type {Promise<unknown>} */
let settled = Promise.resolve();

/** @param {File[]} files */
export function addDatabases(files) {
  return (settled = settled.then(() => send(files)));
}

/** @param {File[]} files */
async function send(files) {
  const bar = h("progress", { max: files.length, value: 0, "aria-label": "Files read" });
  post("databases", "quiet", "Reading games", bar);
  let games = 0;
  for (const file of files) {
    try {
      const added = /** @type {{games: number, warning: string | null}} */ (await ask({ type: "database" }, file));
      taken.push(file);
      games += added.games;
      if (added.warning) warn(`${file.name}: ${added.warning}.`);
    } catch (error) {
      warn(`${file.name}: ${reasonOf(error)}`);
    }
    bar.value++;
  }
  withdraw("databases");
  if (games) inform(`${counted(games, "game")} added.`);
  databases.dispatchEvent(new Event("change"));
}

/** @param {GameText} game @param {Filter} filter @param {number} skip the games that are listed already */
export async function explore(game, filter, skip = 0) {
  await settled;
  const expected = taken;
  const count = expected.length;
  const found = /** @type {Exploration} */ (await ask({ type: "explore", game, filter, skip }));
  // A new connection is a new session, which has none of the files.
  if (found.files < count && taken === expected) {
    taken = [];
    addDatabases(expected);
  }
  return found;
}
