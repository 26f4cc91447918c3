// A table's form: its first rows, and the columns chosen, to be confirmed or changed.

import { reason, reasonOfRows } from "./outcomes.js";
import { element } from "./requests.js";
import { address, postFile } from "./uploads.js";
import { counted, optionsIn } from "./wording.js";

const ROLES = { date_column: "Date", id_column: "Id", title_column: "Title" };

const [tables, template, collection] = ["tables", "table", "collection"].map((id) => document.getElementById(id));

function showDestination() {
  const name = collection.value.trim();
  for (const output of tables.querySelectorAll("output")) output.value = name && `to “${name}”`;
}
collection.addEventListener("input", showDestination);

// `choices` has only what the person has changed, so the rest is found as `themegraph ingest` finds it.
export function offerTable(source, send, choices = {}) {
  const form = template.content.firstElementChild.cloneNode(true);
  const fields = form.elements;
  let latest;

  async function look() {
    const mine = (latest = postFile(address("preview", {}), source, choices));
    form.ariaBusy = fields.add.disabled = true;
    const preview = await mine.catch((problem) => ({ problem }));
    if (mine !== latest) return;
    form.ariaBusy = false;
    showPreview(form, preview, choices);
  }

  form.addEventListener("change", ({ target: { name, value } }) => {
    if (name === "text_column") {
      choices = { ...choices, all_text_columns: false, text_column: new FormData(form).getAll(name) };
    } else if (name === "sheet") {
      choices = { sheet: value }; // It has other columns.
    } else {
      choices = { ...choices, [name]: value };
    }
    look();
  });
  fields.all_text_columns.addEventListener("click", () => {
    choices = { ...choices, all_text_columns: true, text_column: [] };
    look();
  });
  fields.drop.addEventListener("click", () => form.remove());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (send(choices)) form.remove();
  });

  form.dataset.path = form.querySelector("h2").textContent = source.path;
  fields.add.textContent = "Reading it…";
  [...tables.children].find((other) => other.dataset.path === source.path)?.remove();
  tables.append(form);
  showDestination();
  look().then(() => {
    if (form !== tables.firstElementChild) return;
    form.scrollIntoView({ block: "nearest" });
    fields.add.focus({ preventScroll: true });
  });
}

function showPreview(form, preview, choices) {
  const { problem, documents = 0, notes = [], refused = [] } = preview;
  const { add, all_text_columns } = form.elements;
  if (preview.columns) {
    showChoices(form, preview, choices);
    showRows(form.querySelector("table"), preview);
  }
  const left = (group) => element("strong", "", `${counted(group.rows.length, "row")} will be left out${preview.sheets.length ? ` of ${group.source}` : ""}`);
  form.querySelector(".remarks").replaceChildren(
    ...(problem ? [element("div", "notice refusal", reason(problem))] : []),
    ...refused.map((group) => element("div", "notice", left(group), ...reasonOfRows(group))),
    ...notes.map((note) => element("div", optionsIn(note).length ? "notice" : "", reason(note))),
  );
  all_text_columns.hidden = ![problem ?? {}, ...notes].flatMap(optionsIn).includes("all_text_columns");
  add.disabled = Boolean(problem) || !documents;
  add.textContent = add.disabled ? "Add" : `Add ${counted(documents, "document")}`;
}

// The fields are made again only for other columns, so that the keyboard keeps its place.
function showChoices(form, { sheets, columns, chosen, problem }, choices) {
  const fields = form.elements;
  const fill = (select, names) => select.replaceChildren(select.options[0], ...names.map((name) => new Option(name, name)));
  if (sheets.length > fields.sheet.length - 1) fill(fields.sheet, sheets);
  fields.sheet.parentElement.hidden = fields.sheet.length === 1;
  if (form.dataset.columns !== JSON.stringify(columns)) {
    form.dataset.columns = JSON.stringify(columns);
    const box = (value) => Object.assign(element("input", "unseen"), { type: "checkbox", name: "text_column", value });
    form.querySelector(".chips").replaceChildren(...columns.map((name) => element("label", "button", box(name), name)));
    for (const role in ROLES) fill(fields[role], columns);
  }
  const texts = problem ? (choices.text_column ?? chosen.text_column) : chosen.text_column;
  for (const box of form.querySelectorAll("[type=checkbox]")) box.checked = texts.includes(box.value);
  for (const role in ROLES) fields[role].value = chosen[role] ?? choices[role] ?? fields[role].options[0].value;
  fields.date_order.parentElement.hidden = fields.date_column.selectedIndex < 1;
  for (const name of ["sheet", "date_order"]) fields[name].value = choices[name] ?? "";
}

// The columns that have a role come first, since the rest may not fit.
function showRows(table, { columns, rows, chosen }) {
  const roles = columns.map((name) =>
    chosen.text_column.includes(name) ? "Text" : (ROLES[Object.keys(ROLES).find((role) => chosen[role] === name)] ?? ""));
  const rank = (place) => ["Text", ...Object.values(ROLES), ""].indexOf(roles[place]);
  const order = [...columns.keys()].sort((one, other) => rank(one) - rank(other));
  const line = (tag, first, contentOf) =>
    element("tr", "", element("th", "number", first), ...order.map((place) =>
      element(tag, roles[place].toLowerCase() && `is-${roles[place].toLowerCase()}`, ...contentOf(place))));
  table.replaceChildren(
    element("thead", "", line("th", "Row", (place) => [element("small", "", roles[place]), element("bdi", "", columns[place])])),
    element("tbody", "", ...rows.map(({ row, cells }) => line("td", row, (place) => [element("bdi", "", cells[place])]))),
  );
}
