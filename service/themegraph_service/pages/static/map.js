// The map of passages: pointing shows a passage, and choosing a region lists its passages.

import { fetchPage, pause } from "./requests.js";
import "./topics.js";

const SIDE = 1000; // of the map, in its own units
const REACH = 18; // how near the pointer must come to a dot
const SPOT = 40; // half the side of the region that a press chooses
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const byId = (id) => document.getElementById(id); // at each use, since a refresh replaces the map
const set = (element, values) => Object.entries(values).forEach((pair) => element.setAttribute(...pair));
const onMap = (value) => Math.round(Math.min(Math.max(value, 0), SIDE));
const placeOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("map").getScreenCTM().inverse());
const around = ({ x, y }, half) => between({ x: x - half, y: y - half }, { x: x + half, y: y + half });

function between(one, other) {
  const [left, right] = [one.x, other.x].map(onMap).sort((a, b) => a - b);
  const [top, bottom] = [one.y, other.y].map(onMap).sort((a, b) => a - b);
  return { left, top, right, bottom };
}

// This page's own question, about a region.
function query(region) {
  const parameters = new URLSearchParams(location.search);
  parameters.delete("cursor");
  for (const pair of Object.entries(region)) parameters.set(...pair);
  return `?${parameters}`;
}

const passagesIn = (region) => fetchPage(byId("map").dataset.passages + query(region));

function outline({ left, top, right, bottom }) {
  set(byId("chosen"), { x: left, y: top, width: right - left, height: bottom - top });
}

async function choose(region) {
  outline(region);
  history.replaceState(null, "", query(region));
  const asked = location.search;
  const listed = await passagesIn(region).then((page) => page.getElementById("region").children, (error) => [error.message]);
  if (asked === location.search) byId("region").replaceChildren(...listed);
}

function dotNear({ x, y }) {
  let [nearest, least] = [null, REACH];
  for (const dot of byId("map").querySelectorAll(".dots circle")) {
    const distance = Math.hypot(dot.cx.baseVal.value - x, dot.cy.baseVal.value - y);
    if (distance < least) [nearest, least] = [dot, distance];
  }
  return nearest;
}

let pointed = null;

async function point(dot) {
  if (dot === pointed) return;
  pointed = dot;
  const [tip, ring] = [byId("tip"), byId("pointed")];
  tip.hidden = true;
  if (!dot) return set(ring, { r: 0 });
  const [x, y] = [dot.cx.baseVal.value, dot.cy.baseVal.value];
  set(ring, { cx: x, cy: y, r: dot.r.baseVal.value + 3 });
  await pause(0.06); // a pointer that only passes over asks for nothing
  const page = dot === pointed && (await passagesIn({ ...around({ x, y }, 0), limit: 1 }).catch(() => null));
  const passage = page && dot === pointed && page.querySelector(".mapped");
  if (!passage) return;
  tip.replaceChildren(passage);
  tip.hidden = false;
  const [spot, frame] = [dot.getBoundingClientRect(), tip.offsetParent.getBoundingClientRect()];
  const below = spot.bottom + tip.offsetHeight + 12 < innerHeight;
  tip.style.left = `${Math.max(0, Math.min(spot.x - frame.x - tip.offsetWidth / 2, frame.width - tip.offsetWidth))}px`;
  tip.style.top = `${below ? spot.bottom - frame.y + 12 : spot.top - frame.y - tip.offsetHeight - 12}px`;
}

let pressed = null;

document.addEventListener("pointerdown", (event) => {
  const onBareMap = event.target.closest("#map") && !event.target.closest("a");
  pressed = onBareMap && event.button === 0 ? placeOf(event) : null;
});

document.addEventListener("pointermove", (event) => {
  if (!byId("map") || event.pointerType === "touch") return; // a finger that moves is scrolling
  if (pressed) outline(between(pressed, placeOf(event)));
  point(!pressed && event.target.closest("#map") ? dotNear(placeOf(event)) : null);
  const colour = event.target.closest(".swatches li")?.dataset.colour;
  for (const dots of document.querySelectorAll(".dots")) dots.classList.toggle("faint", !!colour && dots.dataset.colour !== colour);
});

document.addEventListener("pointerup", (event) => {
  if (!pressed) return;
  const [start, end] = [pressed, placeOf(event)];
  pressed = null;
  choose(Math.hypot(end.x - start.x, end.y - start.y) < REACH ? around(end, SPOT) : between(start, end));
});

document.addEventListener("pointercancel", () => (pressed = null));

document.addEventListener("keydown", (event) => {
  const step = event.target.id === "map" && ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const { x, y, width, height } = byId("chosen").getBBox();
  const middle = width ? { x: x + width / 2, y: y + height / 2 } : { x: SIDE / 2, y: SIDE / 2 };
  choose(around({ x: middle.x + 2 * SPOT * step[0], y: middle.y + 2 * SPOT * step[1] }, SPOT));
});
