// While documents or topics are being worked on, keep the page up to date.

import { fetchPage, pause } from "./requests.js";

const main = document.querySelector("main");

for (let seconds = 1; document.querySelector("#waiting"); seconds = Math.min(seconds * 1.5, 8)) {
  await pause(seconds);
  // Replacing the page would take the focus from someone who is using it.
  if (document.hidden || main.contains(document.activeElement)) continue;
  const fresh = await fetchPage(location.href).catch(() => null);
  if (fresh) main.replaceChildren(...fresh.querySelector("main").childNodes);
}
