// What the Add page says of the files that it sent: refusals, notes, and questions to answer.

import { element } from "./requests.js";
import { ANSWERS, counted, isAboutColumns, rowNumbers, worded } from "./wording.js";

const REFUSALS_SHOWN = 200;
const NOTES_SHOWN = 10;

const [refusals, questions] = ["refusals", "questions"].map((id) => document.getElementById(id));

function about(path, node) {
  node.dataset.path = path;
  return node;
}

// Without a path, forget all that was said, but for the questions that are still open.
export function clearAbout(path) {
  for (const node of [...refusals.children, ...questions.children]) {
    if (path ? node.dataset.path === path : !node.matches(".question")) node.remove();
  }
}

export function button(label, className, action) {
  const made = element("button", className, label);
  made.addEventListener("click", action);
  return made;
}

const folded = (summary, content) => element("details", "", element("summary", "", summary), content);

export function refuse(path, name, why, ...buttons) {
  if (refusals.children.length >= REFUSALS_SHOWN) return;
  const text = element("div", "", element("strong", "", name), ...why);
  refusals.append(about(path, element("li", "job failed", text, ...buttons)));
}

export const reason = (error, opening = "") => element("p", "quiet", opening + worded(error));

// Why a group of rows is refused, and which they are.
export function reasonOfRows({ rows, error, alike }) {
  if (!rows.length) return [reason(error)];
  const { brief, all } = rowNumbers(rows);
  return [
    reason(error, alike ? "" : `Such as row ${rows[0]}: `),
    element("p", "quiet", `${brief}.`),
    ...(all ? [folded("All their numbers", element("p", "quiet", all))] : []),
  ];
}

function ask(path, heading, detail, ...buttons) {
  const parts = [element("h2", "", heading), detail, element("div", "actions", ...buttons)];
  questions.append(about(path, element("section", "card stack question", ...parts)));
}

function askOfConflicts(path, conflicts, sendAgain) {
  const rows = conflicts.reduce((sum, { rows }) => sum + rows.length, 0);
  const buttons = Object.entries(ANSWERS).map(([on_conflict, label]) =>
    button(label, on_conflict === "replace" ? "danger" : "primary", () => sendAgain({ on_conflict })));
  const detail = element("div", "", ...reasonOfRows(conflicts[0]));
  ask(path, `${path} has ${counted(rows, "row")} whose id is taken`, detail, ...buttons);
}

function askOfGone(path, gone, sendAgain) {
  const named = ({ id, opening }) => element("li", "", element("strong", "", id), opening);
  const list = folded("Which", element("ul", "rows", ...gone.map(named)));
  list.open = gone.length <= NOTES_SHOWN;
  const keep = button("Keep them", "", () => keep.closest(".question").remove());
  const prune = button(`Delete ${counted(gone.length, "row")}`, "danger", () => sendAgain({ prune: true }));
  ask(path, `${path} no longer has ${counted(gone.length, "row")} that it had`, list, keep, prune);
}

// `mendsFor` gives the buttons, or the advice, that go with an error.
export function showBatch(path, { notes = [], refused = [], gone = [], pruned }, sendAgain, mendsFor) {
  const said = notes.slice(0, NOTES_SHOWN).map((note) => [worded(note), ...(isAboutColumns(note) ? mendsFor(note) : [])]);
  if (notes.length > NOTES_SHOWN) said.push([`${path}: and ${notes.length - NOTES_SHOWN} more notes.`]);
  if (pruned) said.push([`${path}: deleted ${counted(gone.length, "row")}.`]);
  questions.append(...said.map((parts) => about(path, element("p", "quiet note", ...parts))));

  const conflicts = refused.filter(({ error }) => error.code === "id_conflict");
  for (const group of refused.filter((group) => !conflicts.includes(group))) {
    const name = group.rows.length ? `${counted(group.rows.length, "row")} of ${group.source}` : group.source;
    refuse(path, name, reasonOfRows(group), ...mendsFor(group.error));
  }
  if (conflicts.length) askOfConflicts(path, conflicts, sendAgain);
  else if (gone.length && !pruned) askOfGone(path, gone, sendAgain);
}
