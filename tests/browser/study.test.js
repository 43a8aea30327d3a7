// The explorer, practice and puzzles.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { it } from "node:test";

import { startLine, startServer, temporaryFolder } from "./support/hosts.js";
import { onBothHosts, visit } from "./support/index.js";

/** Black wins by 4 with g2, and loses by 2 with b2. */
const ENDING = "OXXXXXXXO-OOXX-XOXOXXXOXOOXOXOXXOOXOXXOXOOOXOXOXOOXXXXXXOOOOOOOX X";

const game = (black, year, moves, result) =>
  `[Black "${black}"]\n[White "Bob"]\n[Date "${year}.01.01"]\n[Result "${result}"]\n\n${moves} ${result}\n\n`;
/** The second is the first in another orientation. */
const GAMES =
  game("Zoë Lind", 2010, "1. f5 d6 2. c3", "40-24") +
  game("Ann Lind", 2015, "1. d3 c5 2. f6", "20-44") +
  game("Cy", 2020, "1. f5 f6 2. e6", "32-32");

const rows = visitor =>
  visitor.page.$$eval(".explorer tbody tr", rows => rows.map(row => `${row.querySelector("button").innerText} ${row.cells[1].innerText}`));

onBothHosts(open => {
  it("lists the explorer's games a few at a time, the latest first", async test => {
    const visitor = await open(test, "?moves=f5");
    await visitor.press("Explorer");
    await visitor.drop(["club.pgn", Array.from({ length: 30 }, (_, age) => game(`Age ${age}`, 2020 - age, "1. f5 d6", "40-24")).join("")]);
    await visitor.press("More games");
    await visitor.control("Age 29");
    const ages = await visitor.page.$$eval(".explorer .finding", games => games.map(game => Number(game.textContent.match(/\d+/))));
    assert.deepEqual(ages, [...Array(30).keys()]);
    assert.doesNotMatch(await visitor.text(".explorer"), /More games/);
  });

  for (const screen of ["desktop", "phone"]) {
    it(`explores dropped games on a ${screen}`, async test => {
      const visitor = await open(test, "?moves=f5", { screen });
      await visitor.press("Explorer");
      await visitor.sees("WTHOR");
      await visitor.drop(["club.pgn", GAMES]);
      await visitor.sees("3 of 3 games");
      assert.deepEqual(await rows(visitor), ["d6 2", "f6 1"]);
      await visitor.sees(/[+-]\d/, "[data-value-of=d6]");

      await visitor.press("Filters");
      await visitor.page.type(".filters [type=search]", "lind");
      await visitor.sees(/Matched: Ann Lind \(1\); Zoë Lind \(1\)/);
      await visitor.audit();
      await visitor.page.keyboard.type(" zoe");
      await visitor.sees(/Matched: Zoë Lind \(1\)/);
      await visitor.page.type(".filters [placeholder='2010-2020']", "1999");
      await visitor.sees("No game that fits the filters");
      await visitor.page.keyboard.type("-2012");
      await visitor.sees("1 of 3 games");
      await visitor.press("Play d6");
      await visitor.control("Play c3");
      await visitor.press("Zoë Lind");
      await visitor.sees("Zoë Lind", ".player.black");
      assert.deepEqual(await visitor.squares(".last"), ["d6"]);
    });

    it(`brings a missed mistake back on a ${screen}`, async test => {
      const visitor = await open(test, "?practice", { screen });
      await visitor.sees("Nothing to practise");
      await visitor.drop(["game.txt", `${ENDING} b2g2`]);
      for (const label of ["Review", "Review the game", "Black's (1)"]) await visitor.press(label);
      await visitor.sees("In the game, Black played b2");
      await visitor.play("b2");
      await visitor.sees("b2 loses 6 discs");
      await visitor.press("Try again");
      await visitor.play("g2");
      await visitor.press("Next");
      await visitor.sees("Find the best move");
      await visitor.play("g2");
      await visitor.press("Next");
      await visitor.sees("1 position will come back another day");
    });

    it(`makes a puzzle with a link, and defends it to the end on a ${screen}`, async test => {
      const visitor = await open(test, "?puzzle", { screen });
      await visitor.sees("to play and win");
      await visitor.press("4");
      await visitor.until(() => location.search.match(/-/g).length === 4);
      const link = visitor.page.url();
      await visitor.reload();
      await visitor.press("See the answer");
      await visitor.sees(/Play [a-h]/, "game-status");
      const [wrong] = await visitor.squares(".legal:not([data-mark])");
      await visitor.play(wrong);
      await visitor.sees("That lets the win go");
      await visitor.audit();
      await visitor.press("Try again");

      while (!(await visitor.text("game-status")).includes("Solved")) {
        await visitor.press("See the answer");
        await visitor.sees(/Play [a-h]/, "game-status");
        await visitor.play((await visitor.squares("[data-mark=hint]"))[0]);
        await visitor.sees(/Keep going|Solved/, "game-status");
      }
      assert.equal(visitor.page.url(), link);
      await visitor.sees("0 of 1 solved with 4 empty squares");
    });
  }
});

it("explores the server's games with the visitor's, which outlast a lost connection", async test => {
  const file = path.join(temporaryFolder(), "club.pgn");
  writeFileSync(file, GAMES);
  const server = await startServer("--games", file);
  const line = await startLine(server.url);
  const visitor = await visit(test, `${line.url}?moves=`);
  test.after(() => [line, server].forEach(host => host.stop()));
  await visitor.press("Explorer");
  await visitor.sees("3 of 3 games");
  await visitor.drop(["own.txt", "f5f4e3"]);
  await visitor.sees("4 of 4 games");

  line.cut();
  await visitor.sees("Connection lost");
  await visitor.play("f5");
  line.mend();
  await visitor.control("Play f4");
  await visitor.sees(/Depth \d/);
  await visitor.until(() => !document.body.innerText.includes("Connection lost"));
});
