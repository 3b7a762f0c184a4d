/** The two checks that hold scripts and styles to the oldest supported browsers can fail, and only when they should. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

const TOO_NEW = {
  "any.js": "AbortSignal.any([]);",
  "method.js": "document.querySelector('p')?.checkVisibility();",
  "global.js": "requestIdleCallback(() => {});",
  "class.js": "new window.Highlight();",
  "event.js": "addEventListener('scrollend', () => {});",
  "flag.js": "/[a--b]/v;",
  "using.js": "{ using file = null; }",
  "check.js": "var say = () => 1;",
  "round.css": "a { width: round(1.5px, 1px) }",
  "tag.css": "a { @media print { .b, p { color: red } } }",
  "property.css": "a { scrollbar-width: none }",
  "keyword.css": "a { grid-template-columns: subgrid }",
  "colour.css": "a { color: rgb(from red r g b) }",
  "unit.css": "a { height: 1cap }",
  "selector.css": "a:user-invalid { color: red }",
  "rule.css": "@starting-style { a { color: red } }",
};
const TOO_NEW_OBJECTS = {
  "iterator.js": "[1].values().map(String);",
  "set.js": "new Set().union(new Set());",
  "group.js": "Object.groupBy([1], String);",
};
const OLD_ENOUGH = {
  "ours.js": "({ checkVisibility() {} }).checkVisibility(); [1].toSorted().map(String); AbortSignal.abort();",
  "ours.css": "a { & p:has(b) { color: color-mix(in srgb, red, blue); height: 1dvh } }",
};

/** The names of the files that a command complains of. It gets the folder that they are in. */
function refused(context, files, command) {
  const folder = mkdtempSync(join(tmpdir(), "oldest-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const { status, stdout } = spawnSync(process.execPath, command(folder), { encoding: "utf8" });
  assert.notEqual(status, 0);
  return Object.keys(files).filter((name) => new RegExp(`[/\\\\]${name}[:(]`).test(stdout));
}

test("the linter refuses new interfaces, syntax and styles", (context) => {
  const files = { ...TOO_NEW, ...OLD_ENOUGH };
  const lint = (folder) => ["scripts/oldest-browsers.js", ...Object.keys(files).map((name) => join(folder, name))];
  assert.deepEqual(refused(context, files, lint), Object.keys(TOO_NEW));
});

test("the type checker refuses what came after ES2023", (context) => {
  const project = JSON.stringify({ extends: resolve("jsconfig.json"), include: ["*.js"] });
  const files = { ...TOO_NEW_OBJECTS, ...OLD_ENOUGH, "jsconfig.json": project };
  const check = (folder) => ["node_modules/typescript/bin/tsc", "-p", join(folder, "jsconfig.json")];
  assert.deepEqual(refused(context, files, check), Object.keys(TOO_NEW_OBJECTS));
});
