// The page's figures, on both hosts: the search's speed, the waits that a visitor feels, and memory.
// docs/web.md says how to run it. Its arguments are files of games for the explorer.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { launch } from "../tests/browser/support/browser.js";
import { OUTFLANK, startServer, startStaticHost } from "../tests/browser/support/hosts.js";
import { Visitor } from "../tests/browser/support/visitor.js";

/** Positions from the opening to a solved ending, each with its depth, and then each turned half round. */
const SEARCHES = [
  ["--------------------------XXXO---O-XXX----OO-X----OO------O----- X", 15],
  ["--OOOO----OOOO----XOXXX---OOXXXX--OOXXX---OO-------------------- X", 15],
  ["---X-O----OOOO--OOOOOXX-OOOOXX--OOOOXXX-OOXOXXX---OO-------O---- X", 15],
  ["----OO----OOOOX-XOOOOXXOXOOXXXXOXOOOOOXOX-XXXOOO--XXXO-----X-O-- X", 20],
].flatMap(([position, depth]) => [[position, depth], [`${[...position.slice(0, 64)].reverse().join("")} X`, depth]]);
/** The table of bindings/wasm. */
const HASH_MIB = 32;
const GAME = "f5f6e6f4g5e7f7h5g4g6e3f3h3h4h6f8c5d6d7c4".match(/../g);
const PUZZLES = 30;
/** A person points at a square for a moment before clicking. */
const POINTING_MS = 400;

/** @param {string} label @param {number[]} times in milliseconds */
function report(label, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(`  ${label}: median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms`);
}

/** The nodes and the milliseconds of each search, on one native thread. */
async function nativeSearches() {
  const engine = spawn(OUTFLANK, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
  engine.stdin.write(`setoption threads 1\nsetoption hash ${HASH_MIB}\nsetoption multipv 64\n`);
  // The page has its table and its weights ready too.
  engine.stdin.write("isready\n");
  await lines.next();
  const efforts = [];
  for (const [position, depth] of SEARCHES) {
    engine.stdin.write(`position board ${position}\ngo depth ${depth}\n`);
    let last = "";
    for (let line; !(line = (await lines.next()).value).startsWith("bestmove"); ) last = line;
    efforts.push({ nodes: Number(last.match(/nodes (\d+)/)[1]), ms: Number(last.match(/time (\d+)/)[1]) });
  }
  engine.stdin.end();
  return efforts;
}

/** Puts requests to the page's engine. Each result gains the time that it was waited for. @param {object[]} requests */
async function thinkAbout(requests) {
  const { loadFullEngine, think } = await import(new URL("engine/engine.js", location.href).href);
  await loadFullEngine();
  const results = [];
  for (const request of requests) {
    const start = performance.now();
    results.push({ ...(await think(request, new AbortController().signal)), waited: performance.now() - start });
  }
  return results;
}

/** @param {Visitor} visitor */
async function compareSearches({ page }) {
  const wasm = await page.evaluate(thinkAbout, SEARCHES.map(([record, depth]) => ({ type: "analyse", game: { record }, effort: { depth } })));
  const native = await nativeSearches();
  const speed = efforts => efforts.reduce((sum, { nodes }) => sum + nodes, 0) / efforts.reduce((sum, { ms }) => sum + ms, 0);
  wasm.forEach((own, index) => {
    const share = speed([own]) / speed([native[index]]);
    console.log(`  search ${index + 1}: ${own.nodes} nodes, natively ${native[index].nodes}, at ${share.toFixed(2)} of the speed`);
  });
  console.log(`  all searches: ${(speed(wasm) / speed(native)).toFixed(2)} of one native thread's ${(speed(native) / 1000).toFixed(1)} million nodes a second`);
}

/** Has the page time how long after the next click the frame begins that shows each of some things. @param {string} square */
function timeNextClick(square) {
  const rows = document.querySelector(".explorer tbody");
  const isPlayed = () => document.querySelector(".square.last")?.dataset.square === square;
  const sights = {
    disc: isPlayed,
    values: () => isPlayed() && document.querySelector(".square.valued"),
    ...(rows && { explorer: () => !rows.isConnected }),
  };
  const until = holds => new Promise(resolve => {
    const watcher = new MutationObserver(() => {
      if (!holds()) return;
      watcher.disconnect();
      requestAnimationFrame(() => resolve(performance.now()));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  const clicked = new Promise(resolve => addEventListener("pointerup", event => resolve(event.timeStamp), { once: true }));
  window.waits = Promise.all(Object.entries(sights).map(async ([name, holds]) => [name, (await until(holds)) - (await clicked)]));
}

/** Plays a game on the analysis board, each move while the engine thinks. @param {Visitor} visitor */
async function timeClicks(visitor) {
  const waits = [];
  for (const square of GAME) {
    await visitor.sees(/Depth \d/, ".engine");
    await (await visitor.square(`${square}, empty, legal`)).hover();
    await sleep(POINTING_MS);
    await visitor.page.evaluate(timeNextClick, square);
    await visitor.page.mouse.down();
    await visitor.page.mouse.up();
    waits.push(Object.fromEntries(await visitor.page.evaluate(() => window.waits)));
  }
  for (const name of Object.keys(waits[0])) report(`click to ${name}`, waits.map(wait => wait[name]));
}

/** @param {Visitor} visitor @param {string[]} files */
async function loadExplorer(visitor, files) {
  for (const label of ["First move", "Explorer"]) await visitor.press(label);
  const start = performance.now();
  await (await visitor.until(() => document.querySelector(".explorer [type=file]"))).uploadFile(...files);
  await visitor.sees(/of [\d,]+ games/);
  console.log(`  explorer: ${await visitor.text(".explorer summary span")} in ${Math.round(performance.now() - start)} ms`);
}

/** Linux's count of a process's own memory, without the program's files. @param {number} process */
const megabytes = process => Math.round(Number(readFileSync(`/proc/${process}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1]) * 1024 / 1e6);

/** @param {import("puppeteer-core").Browser} browser @param {number} [server] its process */
async function reportMemory(browser, server) {
  const { processInfo } = await (await browser.target().createCDPSession()).send("SystemInfo.getProcessInfo");
  const tab = Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => megabytes(id)));
  console.log(`  memory: the tab ${tab} MB${server ? `, the server ${megabytes(server)} MB` : ""}`);
}

const files = process.argv.slice(2);
for (const [name, start] of [["The static site", startStaticHost], ["outflank web", startServer]]) {
  console.log(name);
  const [host, browser] = await Promise.all([start(), launch()]);
  const visitor = new Visitor(await browser.newPage());
  await visitor.page.setViewport({ width: 1280, height: 800 });
  await visitor.page.goto(host.url);
  await visitor.sees("Your move");
  if (start === startStaticHost) await compareSearches(visitor);
  const puzzles = Array.from({ length: PUZZLES }, (_, seed) => ({ type: "puzzle", empties: 12, seed }));
  report("a puzzle of 12", (await visitor.page.evaluate(thinkAbout, puzzles)).map(({ waited }) => waited));
  await visitor.page.click("#sections [href='./?moves=']");
  await timeClicks(visitor);
  await reportMemory(browser, host.process);
  if (files.length > 0) {
    await loadExplorer(visitor, files);
    await timeClicks(visitor);
    await reportMemory(browser, host.process);
  }
  await browser.close();
  host.stop();
}
