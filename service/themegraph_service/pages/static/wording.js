// Numbers and the service's messages, as the Add page words them.

export const ANSWERS = { "keep-both": "Keep both", replace: "Replace" };
const RUNS_SHOWN = 30;

const tableForm = document.getElementById("table").content;
const list = new Intl.ListFormat("en-GB");

export const counted = (number, noun) =>
  number.toLocaleString("en") + (noun ? ` ${noun}${number === 1 ? "" : "s"}` : "");

// As in "rows 3, 7–9 and 12".
export function rowNumbers(rows) {
  const runs = [];
  for (const row of rows) {
    if (runs.at(-1)?.[1] === row - 1) runs.at(-1)[1] = row;
    else runs.push([row, row]);
  }
  const named = runs.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`));
  const rest = rows.filter((row) => row >= runs[RUNS_SHOWN]?.[0]).length;
  const shown = [...named.slice(0, RUNS_SHOWN), ...(rest ? [`${counted(rest)} more`] : [])];
  return { brief: `${rows.length === 1 ? "Row" : "Rows"} ${list.format(shown)}`, all: rest && named.join(", ") };
}

// An option is a button, a field of a table's form, or one of the page's options.
function spelled({ name, value }) {
  if (name === "on_conflict") return `“${ANSWERS[value]}”`;
  const label =
    tableForm.querySelector(`[data-option="${name}"]`) ??
    document.querySelector(`#options [name="${name}"]`)?.labels[0].firstChild;
  const choice = tableForm.querySelector(`[name="${name}"] [value="${value}"]`);
  return `“${label?.textContent ?? name}${choice ? `: ${choice.text}` : ""}”`;
}

export const worded = ({ message, parts = [message] }) =>
  parts.map((part) => (part.name ? spelled(part) : part)).join("");

export const optionsIn = ({ parts = [] }) => parts.map(({ name }) => name).filter(Boolean);
export const isAboutColumns = (error) =>
  optionsIn(error).some((name) => tableForm.querySelector(`[data-option="${name}"]`));
