// One person at one tab, who finds things by what they say.

import assert from "node:assert/strict";

import axe from "axe-core";

const CONTROLS = "button, a, label, summary";
/** Failures that Firefox reports although the page has dealt with them. */
const DEALT_WITH = /^(AbortError|Refusal|Failed to load .*config\.json|.*connection to .*ws:)/;

export class Visitor {
  /** What the page has thrown. A test fails if there is any. */
  errors = [];

  /** `input` is how squares are played: "mouse", "touch" or "keyboard". */
  constructor(page, input = "mouse") {
    this.page = page;
    this.input = input;
    page.on("pageerror", ({ message }) => DEALT_WITH.test(message) || this.errors.push(message));
  }

  /** Waits until a function holds in the page. A failure says what the page showed. */
  async until(holds, ...args) {
    try {
      return await this.page.waitForFunction(holds, { polling: 40 }, ...args);
    } catch (cause) {
      throw new Error(`${holds} ${args} never held. ${this.errors} The page says: ${(await this.text("body")).replace(/\s+/g, " ")}`, { cause });
    }
  }

  text(selector) {
    return this.page.$eval(selector, element => element.innerText);
  }

  /** Waits until some element that is on show has text like this. */
  sees(pattern, selector = "body") {
    const source = pattern.source ?? pattern.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    return this.until((source, selector) => [...document.querySelectorAll(selector)].some(element => new RegExp(source).test(element.innerText)), source, selector);
  }

  /** Waits for the enabled control whose label starts with these words. A dialog hides all others. */
  control(label) {
    return this.until((label, selector) => {
      const controls = [...(document.querySelector("dialog") ?? document).querySelectorAll(selector)];
      return controls.find(control => (control.ariaLabel ?? (control.innerText || control.textContent)).startsWith(label) && control.checkVisibility() && !control.disabled);
    }, label, CONTROLS);
  }

  async press(label) {
    const control = await this.control(label);
    if (this.input === "keyboard") {
      const isField = await control.evaluate(element => ((element.control ?? element).focus(), Boolean(element.control)));
      return this.page.keyboard.press(isField ? "Space" : "Enter");
    }
    // The page may draw a control anew between its being found and its being pressed.
    await this.#point(control).catch(async error => {
      if (await control.evaluate(element => element.isConnected)) throw error;
      await this.press(label);
    });
  }

  async #point(element) {
    // Pointing waits for a frame, and Firefox draws ever fewer for a tab that is behind another.
    await this.page.bringToFront();
    await element.evaluate(async element => {
      element.scrollIntoView({ block: "nearest" });
      await Promise.allSettled(element.closest("dialog")?.getAnimations().map(animation => animation.finished) ?? []);
    });
    await (this.input === "touch" ? element.tap() : element.click());
  }

  /** Waits until a square's label starts in this way, as in "f5, black". */
  square(label) {
    return this.until(label => document.querySelector(`.square[aria-label^="${label}"]`), label);
  }

  /** The squares that match a selector. */
  squares(selector) {
    return this.page.$$eval(`.square${selector}`, squares => squares.map(square => square.dataset.square));
  }

  /** Plays squares, as in "f5d6", each as soon as it is legal. */
  async play(moves) {
    for (const name of moves.match(/../g)) {
      const square = await this.square(`${name}, empty, legal`);
      if (this.input === "keyboard") {
        await this.page.keyboard.type(name);
        await this.page.keyboard.press("Enter");
      } else {
        await this.#point(square);
        if (this.input === "touch") await this.#point(square);
      }
    }
  }

  /** Plays the first legal square at each turn, until the game is over. */
  async playOut() {
    for (;;) {
      const found = await this.until(() => document.querySelector("[data-tone=end], .square.legal")?.dataset);
      const square = await found.evaluate(data => data.square);
      if (!square) return;
      await this.play(square);
    }
  }

  /** The moves of the move list, run together. */
  moves() {
    return this.page.$$eval("move-list button", moves => moves.map(move => move.ariaLabel.match(/[a-h][1-8]/)[0]).join(""));
  }

  async reload() {
    await this.page.reload();
    await this.until(() => document.querySelector(".square[data-disc]"));
  }

  /** Drops files on the page. Each is a name, and its text or its bytes. */
  drop(...files) {
    return this.page.evaluate(files => {
      const dataTransfer = new DataTransfer();
      for (const [name, contents] of files) {
        dataTransfer.items.add(new File([Array.isArray(contents) ? new Uint8Array(contents) : contents], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  /** Presses Download, and returns the text that the browser is given to save. */
  async download() {
    await this.page.evaluate(() => {
      const { createObjectURL } = URL;
      URL.createObjectURL = file => (file.size && (window.downloaded = file), createObjectURL(file));
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.press("Download");
    return (await this.until(() => window.downloaded?.text())).jsonValue();
  }

  async importGame(text) {
    await this.press("Import");
    await this.page.$eval("dialog textarea", (field, text) => (field.value = text), text);
    await this.press("Open");
  }

  /** Checks that axe-core finds nothing serious, and that nothing is wider than the window. */
  async audit() {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(axe.source);
    const faults = await this.page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      const { scrollWidth, clientWidth } = document.documentElement;
      const found = serious.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
      return scrollWidth > clientWidth ? [...found, `${scrollWidth} pixels wide`] : found;
    });
    assert.deepEqual(faults, []);
  }
}
