/**
 * Fails if a page under the given folder uses what one of package.json's `oldestBrowsers` lacks, by MDN's data,
 * or what works only over https. The published lints go by Baseline years, which cannot name Safari 15.4.
 */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as csstree from "css-tree";
import ts from "typescript";

const require = createRequire(import.meta.url);
const mdn = require("@mdn/browser-compat-data");
const { oldestBrowsers } = require("../package.json");

/** Features, with their parts, that a page can do without. */
const HARMLESS = [
  // Polish, which is ignored where it is unknown.
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.cursor",
  "css.properties.overscroll-behavior",
  "css.properties.scrollbar-width",
  "api.Element.contextmenu_event",
  "api.Window.beforeunload_event",
  "css.at-rules.media.forced-colors",
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autocorrect",
  "html.global_attributes.autofocus",
  // The rulebook on paper.
  "css.at-rules.page",
  "css.properties.break-after",
  // MDN gives the date for flex boxes. Grids have always had it.
  "css.properties.align-content.start",
  // Without it, sounds start at the next tap.
  "api.Navigator.userActivation",
  "api.UserActivation",
];
const UNITS = {
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
  container_query_length_units: /^cq/,
};
const SYNTAX = {
  "javascript.classes.static.initialization_blocks": ts.isClassStaticBlockDeclaration,
  "javascript.statements.import.import_attributes": ts.isImportAttributes,
  "javascript.regular_expressions.lookbehind_assertion": (node) =>
    ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text),
};

const faults = new Set();
const entry = (key) => key.split(".").reduce((parent, name) => parent?.[name], mdn);
const isNoLater = (version, oldest) => version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

function hasIt(statements, oldest) {
  return [statements ?? []].flat().some(({ version_added: from, version_removed: until, ...how }) => {
    const isPlain = !how.prefix && !how.alternative_name && !how.flags;
    return isPlain && from && isNoLater(from, oldest) && !(until && isNoLater(until, oldest));
  });
}

/** A key that MDN does not have is no feature of its own. */
function check(place, key) {
  const support = entry(key)?.__compat?.support;
  if (!support || HARMLESS.some((each) => `${key}.`.startsWith(`${each}.`))) return;
  const lacking = Object.entries(oldestBrowsers).filter(([name, oldest]) => !hasIt(support[name], oldest));
  if (lacking.length) faults.add(`${place}: ${key} is not in ${lacking.map((each) => each.join(" ")).join(", ")}`);
}

function functionKey(name) {
  const kind = Object.keys(mdn.css.types).find((each) => name in mdn.css.types[each]);
  return name in mdn.css.types ? `css.types.${name}` : `css.types.${kind}.${name}`;
}

function styleKeys(node, { declaration, atrule, rule, function: call }) {
  const { type, name } = node;
  const property = `css.properties.${declaration?.property}`;
  if (type === "Declaration") return [`css.properties.${node.property}`];
  if (type === "Identifier" && name === "from" && call) return [`${functionKey(call.name)}.relative_syntax`];
  if (type === "Identifier") return [`${property}.${name}`, `css.types.global_keywords.${name}`];
  if (type === "Function") return [`${property}.${name}`, functionKey(name)];
  if (type === "Operator" && node.value === "/") return [`${property}.alt_text`];
  if (type === "Dimension")
    return [`css.types.length.${Object.keys(UNITS).find((key) => UNITS[key].test(node.unit)) ?? node.unit}`];
  if (type === "PseudoClassSelector" || type === "PseudoElementSelector") return [`css.selectors.${name}`];
  if (type === "Nth" && node.selector) return ["css.selectors.nth-child.of_syntax"];
  if (type === "Feature") return [`css.at-rules.${atrule.name}.${name}`];
  if (type === "FeatureRange") return ["css.at-rules.media.range_syntax"];
  if ((type === "Rule" || type === "Atrule") && rule) return ["css.selectors.nesting"];
  return type === "Atrule" ? [`css.at-rules.${name}`] : [];
}

/** A declaration may be newer under `@supports`, or straight after the same property, with or without a prefix. */
function checkStyles(file) {
  const onParseError = ({ line, message }) => faults.add(`${file}:${line}: ${message}`);
  const sheet = csstree.parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true, onParseError });
  csstree.walk(sheet, function (node, item) {
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    const fallsBack = node.property && [node.property, `-webkit-${node.property}`].includes(item?.prev?.data.property);
    // A value with a custom property is taken unread, so its fallback is lost.
    if (fallsBack && !/--/.test(csstree.generate(node))) return this.skip;
    for (const key of styleKeys(node, this)) check(`${file}:${node.loc?.start.line}`, key);
  });
}

function checkMarkup(file) {
  for (const [, tag, rest] of readFileSync(file, "utf8").matchAll(/<([a-z]\w*)([^>]*)>/g)) {
    check(file, `html.elements.${tag}`);
    for (const name of rest.replace(/"[^"]*"/g, "").match(/[a-z-]+/g) ?? [])
      for (const owner of [`elements.${tag}`, "global_attributes"]) check(file, `html.${owner}.${name}`);
  }
}

/** TypeScript's own declarations link each part of the DOM to its page at MDN. */
function scriptKey(declaration, name, comment) {
  const page = /MDN Reference\]\(\S+\/API\/([\w/]+)/.exec(comment);
  // What a window shares with a worker may be linked to either.
  if (page) return `api.${page[1].replace("DedicatedWorkerGlobalScope", "Window").replace("/", ".")}`;
  const owner = declaration.parent.name?.text.replace(/^Readonly|Constructor$/g, "");
  const scope = ts.findAncestor(declaration.parent.parent, ts.isModuleDeclaration)?.name.text;
  const path = [scope, owner, name].filter(Boolean).join(".");
  return entry(`api.${path}`) ? `api.${path}` : `javascript.builtins.${path}`;
}

function checkScripts(files) {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const program = ts.createProgram(files, ts.parseJsonConfigFileContent(config, ts.sys, ".").options);
  const types = program.getTypeChecker();

  function symbolsAt(node) {
    const { parent } = node;
    if (ts.isBindingElement(parent)) return [types.getTypeAtLocation(parent.parent).getProperty(node.text)];
    if (ts.isIdentifier(node)) return [types.getSymbolAtLocation(node)];
    const listens = ts.isCallExpression(parent) && /addEventListener$/.test(parent.expression.getText());
    return listens ? [types.resolveName(`on${node.text}`, node, ts.SymbolFlags.Value, false)] : [];
  }

  function visit(node, source) {
    const place = `${source.fileName}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
    for (const [key, isUsed] of Object.entries(SYNTAX)) if (isUsed(node)) check(place, key);
    for (const symbol of ts.isIdentifier(node) || ts.isStringLiteral(node) ? symbolsAt(node) : [])
      for (const declaration of symbol?.declarations ?? []) {
        if (!program.isSourceFileDefaultLibrary(declaration.getSourceFile())) continue;
        const comment = ts.displayPartsToString(symbol.getDocumentationComment(types));
        check(place, scriptKey(declaration, symbol.name, comment));
        if (comment.includes("only in secure contexts"))
          faults.add(`${place}: ${symbol.name} is missing over plain http`);
      }
    ts.forEachChild(node, (child) => visit(child, source));
  }

  for (const source of files.map(program.getSourceFile)) visit(source, source);
}

const pages = (extension) => ts.sys.readDirectory(process.argv[2], [extension], [], ["*/src/**/*"]);
pages(".css").forEach(checkStyles);
pages(".html").forEach(checkMarkup);
checkScripts(pages(".js"));
for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
