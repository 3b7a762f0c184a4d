/**
 * Names what the oldest supported browsers lack, by MDN's data: `node scripts/oldest-browsers.js [FILE…]`.
 * The language's own objects, such as iterators and sets, are held to ES2023 by `lib` in jsconfig.json.
 */
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { parse } from "acorn";
import postcss from "postcss";
import { isIdentifier, isPropertyAccessExpression, isStringLiteral } from "typescript/ast/is";
import { API } from "typescript/sync";

const OLDEST = { chrome: 112, safari: 16.5, safari_ios: 16.5, firefox: 121 };
/** What a browser may lack with no harm done. */
const HARMLESS = [
  /^cursor\b/, // a phone has none
  /^(touchmove|-webkit-tap-highlight-color)$/, // a desktop has no touch
  /^user-select\b/, // written with its prefix too
  /^font-family: math$/, // only stands behind our own font
  /^justify-content: safe$/, // falls back to the start, which clips nothing
  /^@page$/, // the printer's own margins
];

const { api, css } = createRequire(import.meta.url)("@mdn/browser-compat-data");
/** MDN has this only as a remark on nesting. */
const TAG_FIRST = {
  __compat: {
    support: {
      chrome: { version_added: "120" },
      safari: { version_added: "17.2" },
      safari_ios: { version_added: "17.2" },
      firefox: { version_added: "117" },
    },
  },
};
const own = (table, name) => (table && Object.hasOwn(table, name) ? table[name] : undefined);

function browsersWithout(feature) {
  const has = ([browser, oldest]) =>
    [feature.__compat.support[browser]].flat().some((support) => {
      const [added, removed] = [support.version_added, support.version_removed].map((version) =>
        Number.parseFloat(String(version).replace("≤", "")),
      );
      return added <= oldest && !(removed <= oldest) && !support.prefix && !support.alternative_name && !support.flags;
    });
  return Object.entries(OLDEST).flatMap((browser) => (has(browser) ? [] : [browser.join(" ")]));
}

/** The first entry of this name at any depth, since MDN files each CSS function under the type it returns. */
function nested(table, name) {
  const below = Object.entries(table).filter(([key]) => key !== "__compat");
  return own(table, name) ?? below.map(([, entry]) => nested(entry, name)).find(Boolean);
}

const inRule = ({ parent }) => parent && (parent.type === "rule" || inRule(parent));

/** Yields [line, name, MDN's entry or nothing] for each feature in a style sheet. */
function* styleFeatures(file) {
  const nodes = [];
  postcss.parse(readFileSync(file, "utf8")).walk((node) => void nodes.push(node));
  for (const node of nodes) {
    const line = node.source.start.line;
    const where = node.type === "decl" ? `${node.prop}: ` : "";
    const found = (text, pattern, look) =>
      [...text.matchAll(pattern)].map(([, name]) => [line, where + name, look(name)]);
    if (node.type === "decl") {
      const property = own(css.properties, node.prop);
      yield [line, node.prop, property];
      yield* found(node.value, /(?<![\w-])([a-z][\w-]*)(?![\w(-])/g, (word) => own(property, word));
      yield* found(node.value, /([\w-]+)\(/g, (name) => nested(css.types, name));
      yield* found(node.value, /(\w+)\(from /g, (name) => own(css.types.color, name)?.relative_syntax);
      yield* found(node.value, /\d([a-z]+)\b/g, (unit) => own(css.types.length, unit));
    } else if (node.type === "atrule" && node.name !== "supports") {
      const rule = own(css["at-rules"], node.name);
      yield [line, `@${node.name}`, rule];
      yield* found(node.params, /\(([\w-]+)/g, (name) => own(rule, name));
    } else if (node.type === "rule") {
      yield* found(node.selector, /:([\w-]+)/g, (name) => own(css.selectors, name));
      for (const selector of node.selectors.filter((each) => /^[a-z]/i.test(each) && inRule(node)))
        yield [line, `nested "${selector}" without &`, TAG_FIRST];
    }
  }
}

/** The same for a script. Its types tell `element.checkVisibility` from a method of ours by that name. */
function* scriptFeatures(file, program) {
  const { checker } = program.getProject();
  const source = program.getSourceFile(resolve(file));
  const interfaces = (type) =>
    type.isUnionType() || type.isIntersectionType()
      ? type.getTypes().flatMap(interfaces)
      : [type.getSymbol()?.name, ...(type.getBaseTypes() ?? []).flatMap(interfaces)];
  const isBuiltIn = (node) =>
    checker.getSymbolAtLocation(node)?.declarations.some(({ path }) => /lib\.dom[\w.]*\.d\.ts$/.test(path));
  const member = (owner, name) =>
    own(own(api, owner.text), `${name}_static`) ??
    interfaces(checker.getTypeAtLocation(owner))
      .map((each) => own(own(api, each), name) ?? (each === "Window" && own(api, name)))
      .find(Boolean);
  const nodes = [source];
  for (const node of nodes) {
    node.forEachChild((child) => void nodes.push(child));
    const line = source.text.slice(0, node.end).split("\n").length;
    if (isIdentifier(node) && isBuiltIn(node)) {
      const { parent, text } = node;
      const isMember = isPropertyAccessExpression(parent) && parent.name === node;
      yield [line, text, isMember ? member(parent.expression, text) : (own(api, text) ?? own(api.Window, text))];
    } else if (isStringLiteral(node) && /addEventListener$/.test(node.parent.expression?.getText() ?? "")) {
      const targets = [api.Element, api.HTMLElement, api.Document, api.Window];
      yield [line, node.text, targets.map((each) => own(each, `${node.text}_event`)).find(Boolean)];
    }
  }
}

function syntaxFault(file) {
  // That one tells the oldest browsers of all that they are too old.
  const options = basename(file) === "check.js" ? { ecmaVersion: 5 } : { ecmaVersion: 2023, sourceType: "module" };
  try {
    parse(readFileSync(file, "utf8"), options);
  } catch (error) {
    return `${file}:${error.loc.line}: this is not ES${options.ecmaVersion}: ${error.message}`;
  }
}

const everything = () => readdirSync("lsq_ui", { recursive: true }).map((name) => `lsq_ui/${name}`);
const files = (process.argv.length > 2 ? process.argv.slice(2) : everything()).filter((name) =>
  /\.(js|css)$/.test(name),
);
const compiler = new API();
const scripts = files.filter((name) => name.endsWith(".js"));
const { options } = compiler.parseConfigFile(resolve("jsconfig.json"));
const program = compiler.createProgram(
  scripts.map((name) => resolve(name)),
  options,
);
const faults = scripts.flatMap((file) => syntaxFault(file) ?? []);
for (const file of files) {
  for (const [line, name, feature] of scripts.includes(file) ? scriptFeatures(file, program) : styleFeatures(file)) {
    const lacking =
      feature?.__compat && !HARMLESS.some((pattern) => pattern.test(name)) ? browsersWithout(feature) : [];
    if (lacking.length) faults.push(`${file}:${line}: ${name} is not in ${lacking.join(", ")}`);
  }
}
compiler.close();
for (const fault of faults) console.log(fault);
process.exitCode = faults.length ? 1 : 0;
