import { expect, test } from "./support/app.ts";
import { launchOptions } from "./support/chromium.ts";

// A page of WebAssembly is 64 KiB, so this browser gives the module 44 MiB: enough for the example, but not for the file.
test.use({ launchOptions: launchOptions("--js-flags=--wasm-max-mem-pages=704") });

test("a lack of memory gets a plain message, and the open game stays @desktop", async ({ app }) => {
  await expect(app.verdict).toHaveText("B+1.5");
  await app.settle();
  await app.openFile("heavy.sgf", `(;SZ[9]C[${"x".repeat(15 << 20)}])`);
  await expect(app.alert).toContainText("too little memory");
  await app.press("Close", "Next move");
  await expect(app.whereabouts).toHaveText("Move 33 of 45Example game");
});
