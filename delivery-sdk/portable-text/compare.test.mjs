// The folders in CONTENT_DIRS hold JSON files. Every rich text element in them is checked.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { transformToPortableText } from "@kontent-ai/rich-text-resolver";
import { escapeHTML, toHTML } from "@portabletext/to-html";

const files = process.env.CONTENT_DIRS.split(":")
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((file) => file.endsWith(".json"));

const cases = ["every-construct.json", ...files].flatMap((file) => {
  const json = JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
  const linked = Array.isArray(json.modular_content) ? {} : (json.modular_content ?? {});
  return objectsIn(json)
    .filter((object) => object.type === "rich_text" && typeof object.value === "string")
    .map((element) => ({ file, element, linked }));
});

const converted = JSON.parse(
  execFileSync("java", ["-cp", process.env.SDK_CLASSPATH, "Convert.java"], {
    input: cases.map(response).join("\n"),
    maxBuffer: 1 << 28,
  }),
);
cases.forEach((each, i) => (each.blocks = converted[i]));

test(`${cases.length} values are what the vendor's resolver makes of them`, () => {
  assert.ok(cases.length > 20);
  for (const { file, element, blocks } of cases) {
    // We give no blocks for an element that the editor left empty.
    const empty = /^(<p>(<br\/?>)?<\/p>)?$/.test(element.value.trim());
    // The resolver refuses the image of one old recording, which has no data-asset-id.
    const html = element.value.replace(/<img(?![^>]*data-asset-id)([^>]*)data-image-id/g, "<img$1data-asset-id");
    const theirs = empty ? [] : transformToPortableText(html);
    assert.deepEqual({ file, blocks: comparable(blocks) }, { file, blocks: comparable(theirs) });
  }
});

test("keys are unique, and links, images and items have what a front end needs", () => {
  for (const { element, linked, blocks } of cases) {
    const objects = objectsIn(blocks);
    const keys = objects.filter((object) => object._key).map((object) => object._key);
    assert.equal(new Set(keys).size, keys.length);
    for (const { contentItemLink: link, asset, componentOrItem, item } of objects) {
      if (link) {
        const target = element.links?.[link._ref];
        assert.deepEqual([link.codename, link.type, link.urlSlug], [target?.codename, target?.type, target && (target.url_slug ?? "")]);
      } else if (asset) {
        assert.equal(asset.width, element.images?.[asset._ref]?.width ?? undefined);
      } else if (componentOrItem) {
        assert.equal(item, linked[componentOrItem._ref] && componentOrItem._ref);
      }
    }
  }
});

test("to-html renders every value, with all its words, links and images", () => {
  const letters = (html) => html.replace(/<[^>]*>|&[^;\s]+;|[^\p{L}\p{N}]/gu, "");
  const count = (html, tag) => html.split(new RegExp(`<${tag}[ >]`)).length - 1;
  for (const { file, element, blocks } of cases) {
    const html = render(blocks);
    assert.equal(letters(html), letters(element.value), file);
    for (const tag of ["a", "img", "li", "td", "object"]) {
      assert.equal(count(html, tag), count(element.value, tag), `${tag} in ${file}`);
    }
  }
});

function render(blocks) {
  const tag = (name) => ({ children }) => `<${name}>${children}</${name}>`;
  const row = ({ cells }) => `<tr>${cells.map((cell) => `<td>${render(cell.content)}</td>`).join("")}</tr>`;
  return toHTML(blocks, {
    onMissingComponent: assert.fail,
    components: {
      marks: {
        sub: tag("sub"),
        sup: tag("sup"),
        contentItemLink: ({ children, value }) =>
          `<a href="/${escapeHTML(value.contentItemLink.urlSlug ?? "")}">${children}</a>`,
      },
      types: {
        image: ({ value }) => `<img src="${escapeHTML(value.asset.url)}">`,
        componentOrItem: () => "<object></object>",
        table: ({ value }) => `<table>${value.rows.map(row).join("")}</table>`,
      },
    },
  });
}

/** Leaves out the keys, which the resolver draws at random, and the properties that we add. */
function comparable(value) {
  if (Array.isArray(value)) return value.map(comparable);
  if (typeof value !== "object" || value === null) return value;
  const { _key, item, codename, type, urlSlug, width, height, markDefs, ...rest } = value;
  if (rest._type === "block") rest.children = asShown(rest.children, markDefs);
  return Object.fromEntries(Object.entries(rest).map(([name, part]) => [name, comparable(part)]));
}

/** Puts links in place of their keys, and spaces as a browser shows them, which is what we give. */
function asShown(spans, markDefs) {
  let before = "\n";
  return spans
    .map((span, i) => {
      let text = span.text.replace(/[ \t\r]+/g, " ");
      if (/[ \n]$/.test(before)) text = text.replace(/^ /, "");
      if ((spans[i + 1]?.text ?? "\n") === "\n") text = text.replace(/ $/, "");
      before = text || before;
      return { ...span, text, marks: span.marks.map((mark) => markDefs.find((def) => def._key === mark) ?? mark) };
    })
    .filter((span) => span.text !== "");
}

/** A response whose item has the element as its body. Linked items need only their identity. */
function response({ element, linked }) {
  const system = { id: "page", name: "", codename: "page", language: "en", type: "page", last_modified: "2026-01-01T00:00:00Z" };
  const items = Object.keys(linked).map((codename) => [codename, { system: { ...system, codename }, elements: {} }]);
  // Content files for the local API leave this list out.
  const embedded = [...element.value.matchAll(/data-codename="([^"]*)"/g)].map((match) => match[1]);
  const body = { modular_content: embedded, ...element };
  return JSON.stringify({ item: { system, elements: { body } }, modular_content: Object.fromEntries(items) });
}

function objectsIn(value) {
  return typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
}
