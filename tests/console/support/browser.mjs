// Drives Chromium against the real binary. A test fails if its page logs an error or reaches another origin.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { exampleFile } from "../../service/support/examples.mjs";

const executablePath =
  process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "install chromium, or set CHROMIUM to its path");

const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

export const PHONE = { width: 360, height: 740 };

/**
 * Runs `work` on a page of `service`. `page.open("battles")` goes to a view, and `page.settled()` waits for it.
 * Chromium logs every refused request, so `refusals` lists the statuses that the test brings about on purpose.
 */
export async function inConsole(service, work, { refusals = [], ...options } = {}) {
  const browser = await chromium.launch({ executablePath, args });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce", ...options });
    page.setDefaultTimeout(45_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("request", (request) => request.url().startsWith(`${service.url}/`) || errors.push(request.url()));
    page.on("console", (message) => {
      const text = message.text();
      const isMeant = text.startsWith("Failed to load resource") && refusals.some((each) => text.includes(each));
      if (message.type() === "error" && !isMeant) errors.push(text);
    });
    page.on("dialog", (dialog) => dialog.accept());

    page.button = (name) => page.getByRole("button", { name, exact: true });
    page.link = (name) => page.getByRole("link", { name, exact: true });
    page.field = (label) => page.getByLabel(label, { exact: true });
    page.setJson = (text) => page.locator(".CodeMirror").evaluate(({ CodeMirror }, value) => CodeMirror.setValue(value), text);
    page.sees = (text) => page.getByText(text).first().waitFor();
    page.settled = async () => {
      // A change of address is told in a task of its own.
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      await page.waitForFunction(() => !document.querySelector("[aria-busy]"));
    };
    page.follow = async (control) => {
      await control.click();
      await page.settled();
    };
    page.open = async (view) => {
      await page.goto(`${service.url}/#/${view}`);
      await page.settled();
    };
    await work(page).finally(() => assert.deepEqual(errors, []));
  } finally {
    await browser.close();
  }
}

/** The cells of each row of the tables within a locator. */
export const rowsOf = (locator) =>
  locator.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));

/** An example's request, with its rules inline. */
export const example = (name) => ({ ...exampleFile(name, "battle"), ruleset: exampleFile(name, "rules") });

export const store = async (service, request) => (await service.post("/v1/battles?events=false", request, { expect: 201 })).body;

/** The bars and buffs of each unit on the stage, by id. What its side shares counts as its own. */
function readUnits(cards) {
  const gauges = (place, kind) =>
    [...place.querySelectorAll(`.gauge.${kind}:not([hidden])`)].map((gauge) => {
      const bar = gauge.querySelector(".bar");
      const length = parseFloat(getComputedStyle(bar, "::before").width) / bar.getBoundingClientRect().width;
      return { figure: gauge.querySelector(".gauge-figure").textContent.replaceAll(",", ""), length };
    });
  return cards.map((card) => [card.dataset.unit, {
    hp: gauges(card, "hp"),
    shield: gauges(card, "shield"),
    resources: [card, card.closest(".team").querySelector(".shared")].flatMap((place) => gauges(place, "resource")),
    buffs: [...card.querySelectorAll(".chip:not(.playing-card)")].map((chip) => [...chip.children].slice(1).map((part) => part.textContent).join(" ")),
  }]);
}

/** Asserts that each unit that is not gone shows the HP, shield, resources, stacks and durations that the service gives. */
export async function assertBarsShow(page, { units }) {
  const shown = new Map(await page.locator(".unit:visible").evaluateAll(readUnits));
  for (const { id, hp, max_hp, resources, buffs } of units.filter((unit) => unit.place !== "gone")) {
    const card = shown.get(id);
    const figures = (gauges) => gauges.map(({ figure }) => figure).sort();
    const shield = buffs.reduce((sum, buff) => sum + (buff.shield ?? 0), 0);
    assert.deepEqual(figures(card.hp), [`${hp} / ${max_hp}`], id);
    assert.deepEqual(figures(card.shield), shield > 0 ? [`${shield}`] : [], id);
    // A result gives no maxima, and a resource whose maximum is 0 has no bar.
    const stocks = card.resources.map(({ figure }) => parseFloat(figure));
    assert.deepEqual(stocks.filter(Boolean).sort(), Object.values(resources).filter(Boolean).sort(), id);
    for (const { figure, length } of [...card.hp, ...card.shield, ...card.resources]) {
      const [value, max = max_hp] = figure.split(" / ");
      assert.ok(Math.abs(length - Math.min(value / max, 1)) < 0.01, `${id}'s bar of ${figure} is ${length} long`);
    }
    const numbers = buffs.map(({ stacks, duration = {} }) => [...(stacks > 1 ? [stacks] : []), ...Object.values(duration)].join());
    assert.deepEqual(card.buffs.map((text) => text.match(/\d+/g)?.join() ?? "").sort(), numbers.sort(), id);
  }
}
