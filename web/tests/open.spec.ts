/** The ways in which a game gets onto the page. */

import type { App } from "./support/app.ts";
import { expect, test } from "./support/app.ts";
import { example } from "./support/games.ts";

/** Each has Black on Q16 and White on D4. */
const RECORDS = {
  "game.sgf": "(;PB[Ann]PW[Ben];B[pd];W[dp])",
  "game.gib":
    "\\HS\n\\[GAMEBLACKNAME=Ann (1D)\\]\n\\[GAMEWHITENAME=Ben (1D)\\]\n\\HE\n\\GS\nINI 0 1 0 &4\nSTO 0 2 1 15 3\nSTO 0 3 2 3 15\n\\GE\n",
  "game.ngf":
    "Rated game\n19\nBen 1D\nAnn 1D\nwww.example.org\n0\n0\n6\n20200101 [12:00]\n5\nBlack wins by resign!\n2\nPMABBQEEQ\nPMACWEQQE\n",
  "game.ugf":
    "[Header]\nSize=19\nHdcp=0,6.5\nPlayerB=Ann,1d,,\nPlayerW=Ben,1d,,\nCoordinateType=IGS\n[Data]\nPP,B1,1,0\nDD,W2,2,0\n",
  "utf-16.sgf": Buffer.from("\uFEFF(;PB[Ann]PW[Ben]\r\n;B[pd];W[dp])\r\n", "utf16le"),
};

/** Hands the page text or a file, as the browser does on a paste or a drop. */
function hand({ page }: App, event: "paste" | "drop", text: string, name?: string) {
  return page.evaluate(
    ({ event, text, name }) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text/plain", text);
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(
        event === "drop" ? new DragEvent(event, init) : new ClipboardEvent(event, init),
      );
    },
    { event, text, name },
  );
}

test("every format of game opens @desktop", async ({ app, page }) => {
  for (const [name, content] of Object.entries(RECORDS)) {
    await app.openGame(name, content);
    await expect(app.whereabouts).toHaveText(`Move 2 of 2${name}`);
    await expect(page.locator(".player.black")).toContainText("Ann");
    await expect(app.stone("Q16", "black")).toBeVisible();
    await expect(app.stone("D4", "white")).toBeVisible();
  }
});

test("a diagram is typed or pasted, and a file is dropped", async ({ app }) => {
  await app.openText(".XO..\n.XO.X\n.XO..\n.XO.O\n.XO..\n");
  await expect(app.verdict).toHaveText("W+5");

  await hand(app, "paste", example("endgame-sente.txt"));
  await expect(app.panel).toContainText("The play at the squares");
  await expect(app.verdict).toContainText("sente");
  await app.press("The whole board");
  await expect(app.panel).toContainText("Black to play");

  await hand(app, "drop", "(;SZ[5];B[aa])(;SZ[7];B[bb];W[cc])", "two.sgf");
  await expect(app.whereabouts).toHaveText("Move 1 of 1two.sgf");
  await app.enter("Game", 2);
  await expect(app.stone("C5", "white")).toBeVisible();
});

test("stones are set up by hand", async ({ app }) => {
  await app.press("Set up", "Clear the board");
  await app.enter("Columns", 5);
  await app.enter("Rows", 5);
  await expect(app.board.locator(".coordinates text")).toHaveCount(20);
  const [black, white] = [
    ["B1", "B2", "B3", "B4", "B5"],
    ["C1", "C2", "C3", "C4", "C5"],
  ];
  for (const point of [...black, "A1"]) await app.pick(point);
  await app.press("White");
  for (const point of white) await app.pick(point);
  await app.press("Erase");
  await app.pick("A1");
  await expect.poll(() => app.marked("living")).toEqual([...black, ...white]);
  await app.choose("To play", "White");
  await app.press("Analyse this position");
  await expect(app.panel).toContainText("White to play");
  await expect(app.verdict).toHaveText("W+11.5");
});
