// The explorer: what people played in the position on the board, and how it went for them.

import { button } from "../../elements/buttons.js";
import { fill, h } from "../../elements/dom.js";
import { field, filePicker, toggle } from "../../elements/fields.js";
import { capitalised, counted } from "../../elements/words.js";
import { reasonOf } from "../../shell/failure.js";
import { tabStore } from "../../shell/storage.js";
import { addDatabases, databases, explore } from "./databases.js";
import { Explorations } from "./explorations.js";
import { exploredGames } from "./explored-games.js";

/** @import { Board, Exploration, ExploredMove, Filter, MoveValue } from "../../types.js" */

const WTHOR_PAGE = "https://www.ffothello.org/informatique/la-base-wthor/";
/** A part of the bar of results that is narrower, in percent, has no room for its number. */
const LABELLED_SHARE = 22;
const NAMED_PLAYERS = 6;

function invitation() {
  return h("div", { class: "empty" },
    h("p", {}, "See what people played in any position. Drop files of games here, in any format."),
    filePicker("Choose files", addDatabases),
    h("p", { class: "note" },
      "The French federation gives away ",
      h("a", { href: WTHOR_PAGE, target: "_blank", rel: "noreferrer" }, "WTHOR"),
      ", its base of tournament games. Add WTHOR.JOU and WTHOR.TRN for the names.",
    ),
  );
}

/** @param {ExploredMove} row */
function resultBar({ wins, draws, losses }) {
  const parts = Object.entries({ wins, draws, losses }).map(([kind, count]) => {
    const share = Math.round((100 * count) / (wins + draws + losses));
    const part = h("span", { class: kind }, share >= LABELLED_SHARE ? `${share}%` : "");
    part.style.flexGrow = String(count);
    return part;
  });
  const label = `${wins} won, ${draws} drawn, ${losses} lost`;
  return h("div", { class: "results", role: "img", "aria-label": label, title: label }, ...parts);
}

export class Explorer {
  element = h("div", { class: "explorer" });

  #play;
  /** @type {Filter} */
  #filter = { player: "", colour: "", year: "", no_programs: false, .../** @type {object} */ (tabStore.read("filter")) };
  #explorations = new Explorations(this.#filter);
  #count = h("span");
  #form = this.#filterForm();
  #found = h("div");
  /** @type {Board | null} */
  #board = null;
  /** @type {MoveValue[]} */
  #values = [];
  #isAsking = false;
  #isStale = false;

  /** @param {AbortSignal} signal @param {(move: string) => unknown} play */
  constructor(signal, play) {
    this.#play = play;
    databases.addEventListener("change", () => this.#startAfresh(), { signal });
  }

  /** @param {Board | null} board none while the explorer is out of sight */
  follow(board) {
    const isSame = board?.position === this.#board?.position;
    this.#board = board;
    if (!isSame) this.#refresh();
  }

  /** @param {MoveValue[]} values */
  showValues(values) {
    this.#values = values;
    for (const cell of this.#found.querySelectorAll("[data-value-of]")) {
      fill(cell, values.find(({ move }) => move === cell.getAttribute("data-value-of"))?.text);
    }
  }

  #startAfresh() {
    this.#explorations = new Explorations(this.#filter);
    this.#refresh();
  }

  /** Asks one question at a time, so that quick steps do not queue up. */
  async #refresh() {
    this.#isStale = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#isStale && this.#board) {
      this.#isStale = false;
      const { position } = this.#board;
      const found = await this.#explorations.of(position).catch(reasonOf);
      if (!this.#isStale) this.#show(position, found);
    }
    this.#isAsking = false;
  }

  /** @param {string} position @param {Exploration | string} found or why there is nothing */
  #show(position, found) {
    if (typeof found !== "string" && found.total === 0) return fill(this.element, invitation());
    fill(this.element, this.#form, this.#found);
    if (typeof found === "string") return fill(this.#found, h("p", { class: "problem", role: "alert" }, found));
    const { total, reached, moves, players } = found;
    const unnamed = players.length - NAMED_PLAYERS;
    const hasFilter = Object.values(this.#filter).some(Boolean);
    fill(this.#count, `${reached.toLocaleString("en")} of ${counted(total, "game")}`);
    fill(this.#found,
      players.length > 0 && h("p", { class: "note" }, `Matched: ${players.slice(0, NAMED_PLAYERS).join("; ")}${unnamed > 0 ? `; and ${unnamed} more` : ""}`),
      reached === 0 && h("p", { class: "empty" }, hasFilter ? "No game that fits the filters reached this position." : "No game reached this position."),
      moves.length > 0 && this.#table(moves),
      reached > 0 && exploredGames(found, skip => explore({ record: position }, this.#filter, skip)),
    );
    this.showValues(this.#values);
    const explorations = this.#explorations;
    explorations.lookAhead(found, () => this.element.isConnected && this.#board?.position === position && this.#explorations === explorations);
  }

  /** @param {ExploredMove[]} moves */
  #table(moves) {
    const headings = ["Move", "Games", `For ${capitalised(this.#board?.turn ?? "")}`, "Mean", "Value"];
    const rows = moves.map(row => h("tr", {},
      h("td", {},
        button(row.move, () => this.#play(row.move), { class: "step", "aria-label": `Play ${row.move}` }),
        row.opening && h("small", {}, row.opening),
      ),
      h("td", {}, row.games.toLocaleString("en")),
      h("td", {}, resultBar(row)),
      h("td", {}, row.margin === null ? "" : `${row.margin < 0 ? "" : "+"}${row.margin.toFixed(1)}`),
      h("td", { "data-value-of": row.move }),
    ));
    return h("table", {}, h("thead", {}, h("tr", {}, ...headings.map(text => h("th", { scope: "col" }, text)))), h("tbody", {}, ...rows));
  }

  #filterForm() {
    const filter = this.#filter;
    /** @param {Partial<Filter>} change */
    const apply = change => {
      tabStore.write("filter", Object.assign(filter, change));
      this.#startAfresh();
    };
    const player = h("input", { type: "search", value: filter.player, placeholder: "Part of a name" });
    player.oninput = () => apply({ player: player.value });
    const year = h("input", { value: filter.year, placeholder: "2010-2020" });
    year.oninput = () => apply({ year: year.value });
    const options = [["", "Either"], ["black", "Black"], ["white", "White"]]
      .map(([value, name]) => h("option", { value, selected: value === filter.colour }, name));
    const colour = h("select", {}, ...options);
    colour.onchange = () => apply({ colour: colour.value });
    return h("details", { open: Object.values(filter).some(Boolean) },
      h("summary", {}, "Filters and files", this.#count),
      h("div", { class: "filters" },
        field("Player", player),
        field("Their colour", colour),
        field("Years", year),
        toggle("Leave out programs", filter.no_programs, isOn => apply({ no_programs: isOn })),
        filePicker("Add files", addDatabases),
      ),
    );
  }
}
