// Send files, folders and pasted text, and keep the collection's jobs up to date.

import { inFolder, isBatch, isTable, onFiles, sift } from "./drops.js";
import { button, clearAbout, reason, refuse, showBatch } from "./outcomes.js";
import { element, pause, request } from "./requests.js";
import { offerTable } from "./tables.js";
import * as tally from "./tally.js";
import { address, patiently, postFile } from "./uploads.js";
import { isAboutColumns } from "./wording.js";

const AT_ONCE = 3;
const UNNAMED = "default";

const [collection, options, paste, jobs, banner, onward] =
  ["collection", "options", "paste", "jobs", "banner", "onward"].map((id) => document.getElementById(id));
let lastBatch = Promise.resolve();
let shownJobs;

function chosenOptions() {
  const valueOf = ({ name, type, value }) => {
    if (type === "text") return value.split(",").map((part) => part.trim()).filter(Boolean);
    return name === "language" ? value : Number(value);
  };
  return Object.fromEntries([...options].filter(({ value }) => value.trim()).map((field) => [field.name, valueOf(field)]));
}

function nameIfBlank(name) {
  if (collection.value.trim()) return;
  collection.value = name.slice(0, collection.maxLength).toWellFormed().trim() || UNNAMED;
  collection.dispatchEvent(new Event("change"));
}

// Where and how the page says to send things just now, or null if a field is wrong.
function destination() {
  nameIfBlank(UNNAMED);
  if (!options.checkValidity()) options.parentElement.open = true;
  if (!options.reportValidity()) return null;
  const to = { collection: collection.value };
  onward.href = address("topics", to);
  return { to, options: chosenOptions() };
}

// What is added while earlier things are still on their way is counted with them.
function startAfresh() {
  if (tally.isBusy()) return;
  tally.forget();
  clearAbout();
}

// `choices` are a table's columns, and the answers to the questions that it has raised.
async function sendFile(source, where, choices = {}) {
  const { path } = source;
  const sendAgain = (answer) => sendOne(source, where, { ...choices, ...answer });
  const mendsFor = (error) => {
    if (error.away || error.code === "disk_full") return [button("Send again", "", () => sendAgain({}))];
    if (!isAboutColumns(error)) return [];
    if (!isTable(path)) return [element("span", "quiet", "To choose its columns, add the table by itself.")];
    return [button("Choose its columns", "", () => offer(source, choices))];
  };
  const options = JSON.stringify(where.options);
  clearAbout(path);
  try {
    if (!isBatch(path)) {
      return tally.record(path, [await postFile(address("document", where.to), source, { id: path, options })], 0);
    }
    // Batches go one at a time, so that each table meets the rows of the one before.
    const send = () => postFile(address("table", where.to), source, { ...choices, options, in_folder: inFolder(path) });
    const batch = await (lastBatch = lastBatch.then(send, send));
    const queued = batch.items.filter((item) => item.id);
    showBatch(path, batch, sendAgain, mendsFor);
    tally.record(path, queued, batch.items.length - queued.length);
  } catch (error) {
    refuse(path, path, [reason(error)], ...mendsFor(error));
    tally.record(path, [], 1);
  }
}

function sendOne(source, where, choices) {
  tally.expect(1);
  sendFile(source, where, choices);
}

function offer(source, choices) {
  const send = (confirmed) => {
    const where = destination();
    if (where) sendOne(source, where, confirmed);
    return where;
  };
  offerTable(source, send, choices);
}

// A table is shown first. One in a folder goes in with the rest, as `themegraph ingest` takes it.
function take(found) {
  const { wanted, skipped } = sift(found);
  const isShown = ({ path }) => isTable(path) && !inFolder(path);
  const namesake = wanted.find((source) => isShown(source) || inFolder(source.path));
  if (namesake) nameIfBlank(namesake.path.replace(inFolder(namesake.path) ? /\/.*/s : /\.\w+$/, ""));
  const where = destination();
  if (!where) return;
  startAfresh();
  for (const source of wanted.filter(isShown)) offer(source);
  const waiting = wanted.filter((source) => !isShown(source));
  tally.expect(waiting.length, skipped);
  const sendInTurn = async () => {
    while (waiting.length) await sendFile(waiting.shift(), where);
  };
  Array.from({ length: AT_ONCE }, sendInTurn);
}

async function sendText(where) {
  const { title, text } = Object.fromEntries(new FormData(paste));
  // With the time in its id, a text never replaces another of the same title.
  const id = `${title.trim().slice(0, 200).toWellFormed() || "Text"}, pasted ${new Date().toLocaleString("sv")}`;
  const body = JSON.stringify({ id, text, title: title.trim() || null, options: where.options });
  const headers = { "Content-Type": "application/json" };
  tally.expect(1);
  try {
    tally.record(id, [await patiently(address("document", where.to), { method: "POST", body, headers })], 0);
    paste.reset();
  } catch (error) {
    refuse(id, title.trim() || "Your text", [reason(error)]);
    tally.record(id, [], 1);
  }
}

async function showJobs() {
  const name = collection.value;
  const html = name.trim() && await request(address("jobs", { collection: name }))
    .then((response) => response.text())
    .catch((error) => element("p", "quiet", error.message).outerHTML);
  if (name !== collection.value || html === shownJobs) return;
  const focused = jobs.contains(document.activeElement) && document.activeElement.id;
  jobs.innerHTML = shownJobs = html;
  jobs.hidden = !html;
  if (focused) document.getElementById(focused)?.focus();
}

onFiles(take, (error) => refuse("", "The folder", [reason(error)]));

paste.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [press, where] = [paste.querySelector("button"), destination()];
  if (press.disabled || !where) return;
  startAfresh();
  press.disabled = true;
  await sendText(where);
  press.disabled = false;
});

jobs.addEventListener("click", async ({ target }) => {
  if (!target.dataset.post) return;
  target.disabled = true;
  await request(target.dataset.post, { method: "POST" }).catch((error) => refuse("", target.ariaLabel ?? target.textContent, [reason(error)]));
  tally.followAgain(target.dataset.job);
  target.disabled = false;
  showJobs();
});

collection.addEventListener("change", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ collection: collection.value })}`);
  if (!tally.isBusy()) tally.forget();
  showJobs();
});
options.addEventListener("submit", (event) => event.preventDefault());
banner.addEventListener("settled", showJobs);
addEventListener("beforeunload", (event) => tally.isSending() && event.preventDefault());

const languageNames = new Intl.DisplayNames("en", { type: "language" });
const languages = [...options.elements.language.options].slice(1);
for (const option of languages) Object.assign(option, { value: option.value, text: languageNames.of(option.value) });
options.elements.language.append(...languages.sort((one, other) => one.text.localeCompare(other.text)));

for (;;) {
  if (!document.hidden) await showJobs();
  await pause(tally.isBusy() || jobs.querySelector("[data-busy]") ? 1.5 : 5);
}
