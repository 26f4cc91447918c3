// What the Add page says of the files that it sent: refusals, notes, and questions to answer.

import { element } from "./requests.js";

const REFUSALS_SHOWN = 50;
const NOTES_SHOWN = 10;
const ANSWERS = { "keep-both": "Keep both", replace: "Replace" };

const [refusals, questions, columns] =
  ["refusals", "questions", "columns"].map((id) => document.getElementById(id));

const rows = (count) => `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;

// Here an option is a button, or a field of the form, which is unfolded to show it.
function spelled({ name, value }) {
  if (name === "on_conflict") return `“${ANSWERS[value]}”`;
  const field = columns.elements[name];
  if (!field) return name;
  columns.parentElement.open = true;
  const choice = [...(field.options ?? [])].find((option) => option.value === (value ?? "true"));
  return `“${field.labels[0].firstChild.data}${choice ? `: ${choice.text}` : ""}”`;
}

const worded = ({ message, parts = [message] }) =>
  parts.map((part) => (part.name ? spelled(part) : part)).join("");

function about(path, node) {
  node.dataset.path = path;
  return node;
}

// Without a path, forget all that was said.
export function clearAbout(path) {
  for (const node of [...refusals.children, ...questions.children]) {
    if (!path || node.dataset.path === path) node.remove();
  }
}

export function refuse(name, error, path = "") {
  if (refusals.children.length >= REFUSALS_SHOWN) return;
  const why = element("div", "", element("strong", "", name), element("p", "quiet", worded(error)));
  refusals.append(about(path, element("li", "job failed", why, element("span", "state", "not added"))));
}

function button(label, className, action) {
  const made = element("button", className, label);
  made.addEventListener("click", action);
  return made;
}

function ask(path, heading, detail, ...buttons) {
  const parts = [element("h2", "", heading), detail, element("div", "actions", ...buttons)];
  questions.append(about(path, element("section", "card stack question", ...parts)));
}

function askOfConflicts(path, conflicts, sendAgain) {
  const heading = `${path} has ${rows(conflicts.length)} whose id is taken`;
  const buttons = Object.entries(ANSWERS).map(([on_conflict, label]) =>
    button(label, on_conflict === "replace" ? "danger" : "primary", () => sendAgain({ on_conflict })));
  ask(path, heading, element("p", "quiet", worded(conflicts[0].error)), ...buttons);
}

function askOfGone(path, gone, sendAgain) {
  const named = ({ id, opening }) => element("li", "", element("strong", "", id), opening);
  const list = element("details", "", element("summary", "", "Which"), element("ul", "rows", ...gone.map(named)));
  list.open = gone.length <= NOTES_SHOWN;
  const keep = button("Keep them", "", () => keep.closest(".question").remove());
  const prune = button(`Delete ${rows(gone.length)}`, "danger", () => sendAgain({ prune: true }));
  ask(path, `${path} no longer has ${rows(gone.length)} that it had`, list, keep, prune);
}

// Returns how many documents the batch gave, and how many refusals.
export function showBatch(path, { items, notes = [], gone = [], pruned }, sendAgain) {
  const said = notes.slice(0, NOTES_SHOWN).map(worded);
  if (notes.length > NOTES_SHOWN) said.push(`${path}: and ${notes.length - NOTES_SHOWN} more notes.`);
  if (pruned) said.push(`${path}: deleted ${rows(gone.length)}.`);
  questions.append(...said.map((note) => about(path, element("p", "quiet note", note))));

  const refused = items.filter((item) => item.line);
  const conflicts = refused.filter(({ error }) => error.code === "id_conflict");
  for (const { line, error } of refused) {
    if (error.code !== "id_conflict") refuse(`${path}, row ${line}`, error, path);
  }
  if (conflicts.length) askOfConflicts(path, conflicts, sendAgain);
  else if (gone.length && !pruned) askOfGone(path, gone, sendAgain);
  return [items.length - refused.length, refused.length];
}
