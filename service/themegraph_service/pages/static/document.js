// A word's or a keyphrase's link leads to a page of its own. This shows that page in a panel beside
// the text. The open panel is one step of the history, so Back closes it.

import { element, fetchPage } from "./requests.js";

const panel = document.querySelector("dialog.drawer");
const content = panel.querySelector("div");
let shown;
let opener;

async function show(url) {
  shown = url;
  content.replaceChildren(element("p", "quiet", element("span", "spinner"), "Looking it up…"));
  if (!panel.open) {
    opener = document.activeElement;
    panel.setAttribute("open", ""); // show() would scroll to the opener when the panel closes
  }
  panel.querySelector(".close").focus({ preventScroll: true });
  const explanation = await fetchPage(url).then(
    (page) => page.querySelector(".explanation"),
    (error) => element("p", "notice refusal", error.message),
  );
  if (shown === url) content.replaceChildren(explanation);
}

function hide() {
  if (!panel.open) return;
  panel.removeAttribute("open");
  shown = null;
  opener.focus({ preventScroll: true });
}

// A reader who has followed a sentence stays there, and Back still leads to where they were.
function close() {
  if (history.state.followed) history.replaceState(null, "");
  else history.back();
  hide();
}

function follow(link, target) {
  for (const old of document.querySelectorAll(".followed")) old.classList.remove("followed");
  content.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (panel.contains(link)) link.setAttribute("aria-current", "true");
  target.classList.toggle("followed", target.matches(".sentence"));
  target.scrollIntoView();
  history.replaceState({ ...history.state, followed: true }, "");
}

function targetOf(link) {
  if (link.dataset.at) return document.querySelector(`[id$="-at-${link.dataset.at}"]`);
  const href = link.getAttribute("href");
  return href.startsWith("#") && document.getElementById(href.slice(1));
}

addEventListener("click", (event) => {
  if (event.target.closest("dialog .close")) return close();
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches("[data-word]")) {
    event.preventDefault();
    const state = { ...history.state, panel: link.getAttribute("href") };
    history[panel.open ? "replaceState" : "pushState"](state, "");
    show(state.panel);
  } else if (panel.open && targetOf(link)) {
    event.preventDefault();
    follow(link, targetOf(link));
  }
});
addEventListener("keydown", (event) => event.key === "Escape" && panel.open && close());

const obeyHistory = () => (history.state?.panel ? show(history.state.panel) : hide());
addEventListener("popstate", obeyHistory);
obeyHistory();

// The summary's length and the colours last while the tab does, so a visit elsewhere loses neither.
for (const input of document.querySelectorAll(".document input")) {
  const kept = sessionStorage.getItem(input.name);
  if (kept === input.value) input.checked = true;
  input.addEventListener("change", () => sessionStorage.setItem(input.name, input.checked && input.value));
}
