// The pages of a collection's topics: unfolding a topic, and keeping up while topics are worked on.

import { fetchPage, pause } from "./requests.js";

const main = document.querySelector("main");
const FOCUSABLE = "a[href], button, summary, input, select, textarea, [tabindex]";
const editedForms = new Set();

main.addEventListener("input", ({ target }) => editedForms.add(target.form));

main.addEventListener("toggle", async ({ target }) => {
  const room = target.open && target.dataset.quotes && target.querySelector(".typical:empty");
  if (!room) return;
  const quotes = await fetchPage(target.dataset.quotes).then((page) => page.body.children, (error) => [error.message]);
  room.replaceChildren(...quotes);
}, { capture: true });

// Notes where the focus is, and returns a function that puts it at the same place in a fresh page.
function focusKeeper() {
  const focused = document.activeElement;
  const part = main.contains(focused) && focused !== main && focused.parentElement.closest("[id]");
  if (!part) return () => {};
  const place = [...part.querySelectorAll(FOCUSABLE)].indexOf(focused);
  return () => document.getElementById(part.id)?.querySelectorAll(FOCUSABLE)[place]?.focus({ preventScroll: true });
}

// What the reader has unfolded stays so, and a form that is being filled in stays as it is.
function show(fresh) {
  const restoreFocus = focusKeeper();
  for (const { id } of main.querySelectorAll("details[id][open]")) fresh.getElementById(id)?.toggleAttribute("open", true);
  for (const form of main.querySelectorAll("form[id]")) {
    const twin = fresh.getElementById(form.id);
    if (twin && (editedForms.has(form) || form.querySelector("[open]"))) twin.replaceWith(form);
  }
  main.replaceChildren(...fresh.querySelector("main").childNodes);
  restoreFocus();
}

async function keepUp() {
  let shown = null;
  for (let seconds = 1; document.querySelector("#waiting"); seconds = Math.min(seconds * 1.5, 8)) {
    await pause(seconds);
    const fresh = !document.hidden && (await fetchPage(location.href).catch(() => null));
    const content = fresh && fresh.querySelector("main").innerHTML;
    if (!content || content === shown) continue;
    shown = content;
    show(fresh);
  }
}

keepUp();
