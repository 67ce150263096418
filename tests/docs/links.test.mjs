import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const prose = (page) => readFileSync(join(root, page), "utf8").replace(/^```.*?^```/gms, "");

function pagesIn(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? pagesIn(path) : path.endsWith(".md") ? [path] : [];
  });
}

/** As GitHub makes them. */
function anchorsOf(page) {
  const headings = [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, text]) => text.toLowerCase());
  return headings.map((text) => text.replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-"));
}

function linksOf(page) {
  const links = [...prose(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)];
  return links.map(([, path, anchor]) => ({ page, target: path ? join(dirname(page), path) : page, anchor }));
}

const pages = pagesIn("docs");
const links = ["README.md", "CHANGELOG.md", ...pages].flatMap(linksOf);

test("every link leads to a file, and to a heading in it", () => {
  const leads = ({ target, anchor }) => existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
  assert.deepEqual(links.filter((link) => !leads(link)), []);
});

test("some other page leads to every page", () => {
  assert.deepEqual(pages.filter((page) => !links.some((link) => link.target === page && link.page !== page)), []);
});
