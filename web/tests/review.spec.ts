import { expect, test } from "./support/app.ts";
import { randomGame } from "./support/games.ts";

test("a review charts the lead, and leads to each mistake", async ({ app, page }) => {
  await app.press("Last move", "Review");
  await app.enter("Review from move", 32);
  await expect(app.panel).toContainText("14 moves reviewed");
  await expect(page.getByRole("img", { name: "The lead after each move" }).locator(".slip")).toHaveCount(2);
  await expect(app.panel).toContainText("Better: F1");
  await app.press(/^33 Black C2 loses 2 points Better: E5/);
  await expect(app.whereabouts).toContainText("Move 33 of 45");
  expect([await app.marked("mistake"), await app.marked("best")]).toEqual([["C2"], ["E5"]]);
  await app.press("See why");
  await expect(app.whereabouts).toContainText("Move 32 of 45");
  await expect(app.panel).toContainText("Best move: E5");
});

test("a long review fills in, leaves the board free, and can be stopped @desktop", async ({ app, page }) => {
  await app.press("Settings");
  await app.enter("Seconds to read", 20);
  await app.press("Close");
  await app.openGame("long.sgf", randomGame(300));
  await app.press("Review");
  await app.enter("Review from move", 1);
  await expect(page.getByRole("img", { name: "The lead after each move" })).toBeVisible();
  await expect(page.getByRole("progressbar", { name: "Reviewing" })).toBeVisible();
  await app.goTo(5);
  await expect(app.board.locator("[data-stone]")).toHaveCount(5);
  await app.press("Stop");
  await expect(app.panel).toContainText("Stopped. This is the answer so far.");
  // Only the worker that reads files is left.
  await expect.poll(() => page.workers().length).toBe(1);
  await app.press("Read again");
  await expect(page.getByRole("progressbar", { name: "Reviewing" })).toBeVisible();
});
