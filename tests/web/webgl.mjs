// Both pages, under each choice of context attributes. Usage: node webgl.mjs BUILD_FOLDER
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { Browser } from "./browser.mjs";
import { effects } from "./effects.mjs";
import { ANY, assertShows, inBox, inDisc } from "./picture.mjs";

const build = pathToFileURL(process.argv[2]);
const browser = new Browser();

function surface(x, y, selected) {
  const ring = Math.min(Math.max(Math.round((x - 140) / 180), 0), 2);
  const outside = Math.abs(Math.hypot(x - 140 - 180 * ring, y - 270) - 45) - 15;
  const width = ring === selected ? 8 : 0;

  // A ring's own edge is hard, so it and its outline are allowed a pixel.
  if (Math.abs(outside) < 0.5 || Math.abs(outside - width) < 0.5)
    return ANY;
  if (outside < width)
    return outside < 0 ? 0xFFFFFF : 0xFF9900;
  return inBox(x, y, 80, 80, 300, 60, 30) !== inDisc(x, y, 350, 110, 60) ? 0x00CCFF : 0x0066CC;
}

const page = (behind, lens, selected) => (x, y) => {
  if (!inBox(x, y, 20, 20, 600, 360, 48) || inDisc(x, y, 590, 50, 70))
    return behind;
  if (inDisc(x, y, ...lens, 64))
    return y % 20 < 4 ? 0x33FF66 : 0x003300;
  return surface(x, y, selected);
};

async function expectPicture(picture, scale) {
  const screen = await browser.screenshot();
  const error = await browser.evaluate(() => canvas.getContext("webgl2").getError());
  assert.deepEqual([...new Set(browser.complaints)], []);
  assert.equal(error, 0);
  assertShows(screen, picture, scale);
}

async function open(file, attributes, scale) {
  const query = Object.keys(attributes).filter(name => attributes[name]).join("&");
  await browser.open(`${build}/${file}?chosen&${query}`, scale);
  const granted = await browser.evaluate(() => canvas.getContext("webgl2").getContextAttributes());
  assert.deepEqual(granted, { ...granted, ...attributes });
}

async function tryPage(attributes, scale) {
  const behind = attributes.alpha ? 0x333333 : 0x000000;
  await open("example/index.html", attributes, scale);
  await expectPicture(page(behind, [500, 150], 0), scale);
  await browser.click(320, 230);
  await browser.move(230, 350); // over the outline and the card's edge
  await expectPicture(page(behind, [230, 350], 1), scale);
}

async function tryEffects(attributes) {
  await open("index.html", attributes);
  await expectPicture(effects);
}

for (const stencil of [true, false]) {
  for (const alpha of [true, false]) {
    for (const antialias of [false, true]) {
      const attributes = { stencil, alpha, antialias }, name = JSON.stringify(attributes);
      await test(`the page is right with ${name}`, () => tryPage(attributes));
      await test(`the other effects are right with ${name}`, () => tryEffects(attributes));
    }
  }
}

await test("the page is right on a dense screen", () => tryPage({ stencil: true }, 2));
await browser.close();
