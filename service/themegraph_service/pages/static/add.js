// Send files, folders and pasted text, and keep the list of jobs up to date.

import { clearAbout, refuse, showBatch } from "./outcomes.js";
import { element, pause, request } from "./requests.js";

const AT_ONCE = 3;
const HIDDEN = /(^|\/)(\.|~\$|__MACOSX\/)/;
const IN_MAILDIR = /(^|\/)(cur|new)\/[^/.][^/]*$/;

const [collection, drop, jobs, progress, paste, columns] =
  ["collection", "drop", "jobs", "progress", "paste", "columns"]
    .map((id) => document.getElementById(id));
const documentSuffixes = drop.dataset.documents.split(" ");
const tableSuffixes = drop.dataset.tables.split(" ");
let sending = 0;
let shown;
let lastBatch = Promise.resolve();

const suffixOf = (path) => path.toLowerCase().match(/\.[a-z][a-z0-9]{0,7}$/)?.[0] ?? "";
const address = (url, name) => `${url}?${new URLSearchParams({ collection: name })}`;
const isDocument = (path) => documentSuffixes.includes(suffixOf(path));
const isBatch = (path) =>
  tableSuffixes.includes(suffixOf(path)) || (IN_MAILDIR.test(path) && !(suffixOf(path) && isDocument(path)));

function say(message) {
  progress.hidden = !message;
  progress.textContent = message;
}

async function post(url, options) {
  for (;;) {
    try {
      return await (await request(url, { method: "POST", ...options })).json();
    } catch (error) {
      if (error.code !== "queue_full") throw error;
      await pause(2);
    }
  }
}

// Batches go one at a time, so that each table meets the rows of the one before.
function postBatch(name, body) {
  const send = () => post(address(drop.dataset.tableUrl, name), { body });
  return (lastBatch = lastBatch.then(send, send));
}

// Returns how many documents the file gave, and how many refusals.
// `fields` are a table's columns, and the answers to the questions that it has raised.
async function sendFile({ file, path }, name, fields = Object.fromEntries(new FormData(columns))) {
  const body = new FormData();
  const given = isBatch(path) ? { ...fields, in_folder: path.includes("/") } : { id: path };
  for (const [field, value] of Object.entries(given)) body.set(field, value);
  body.set("file", file, path);
  const sendAgain = async (answer) => {
    clearAbout(path);
    sending++;
    await sum(await sendFile({ file, path }, name, { ...fields, ...answer }), 0);
  };
  try {
    if (file.size > drop.dataset.maxBytes) {
      throw new Error(`A file has at most ${drop.dataset.maxBytes / 2 ** 20} MB. Split it.`);
    }
    if (isBatch(path)) return showBatch(path, await postBatch(name, body), sendAgain);
    await post(address(drop.dataset.documentUrl, name), { body });
    return [1, 0];
  } catch (error) {
    refuse(path, error, path);
    return [0, 1];
  }
}

async function sum([added, refused], skipped) {
  sending--;
  say([
    `Documents sent: ${added}.`,
    refused ? `Not added: ${refused}.` : "",
    skipped ? `Files passed over, as they are not documents: ${skipped}.` : "",
  ].join(" "));
  await showJobs();
}

// As `themegraph ingest` does, pass over a folder's hidden files, pictures and the like.
async function sendFiles(found) {
  if (!collection.reportValidity()) return;
  const name = collection.value;
  const isHidden = (path) => path.includes("/") && HIDDEN.test(path) && !IN_MAILDIR.test(path);
  const visible = found.filter(({ path }) => !isHidden(path));
  const waiting = visible.filter(({ path }) => !path.includes("/") || isDocument(path) || isBatch(path));
  waiting.sort((one, other) => one.path.localeCompare(other.path));
  const total = waiting.length;
  let [added, refused] = [0, 0];
  if (!sending++) clearAbout();
  const sendInTurn = async () => {
    while (waiting.length) {
      say(`Sending file ${total - waiting.length + 1} of ${total}. Keep this page open.`);
      const [good, bad] = await sendFile(waiting.shift(), name);
      [added, refused] = [added + good, refused + bad];
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, sendInTurn));
  await sum([added, refused], visible.length - total);
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const [reader, found] = [entry.createReader(), []];
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found.flat();
    // A Maildir's own folders have hidden names.
    const isMaildir = entries.some((inner) => inner.isDirectory && inner.name === "cur");
    for (const inner of entries) {
      if (isMaildir || !HIDDEN.test(inner.name)) found.push(await filesIn(inner));
    }
  }
}

async function showJobs() {
  if (!collection.value) return;
  const url = new URL(location.href);
  url.pathname = jobs.dataset.url;
  url.searchParams.set("collection", collection.value);
  try {
    const html = await (await request(url)).text();
    if (html === shown) return;
    const focused = jobs.contains(document.activeElement) && document.activeElement.id;
    jobs.innerHTML = shown = html;
    if (focused) document.getElementById(focused)?.focus();
  } catch (error) {
    shown = null;
    jobs.replaceChildren(element("p", "notice refusal", error.message));
  }
}

for (const input of drop.querySelectorAll("input")) {
  input.addEventListener("change", () => {
    sendFiles([...input.files].map((file) => ({ file, path: file.webkitRelativePath || file.name })));
    input.value = "";
  });
}

// The whole window takes a drop, or a near miss would make the browser open the file.
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  drop.classList.add("hovered");
});
addEventListener("dragleave", () => drop.classList.remove("hovered"));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  drop.classList.remove("hovered");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : { file, path: file.name };
  });
  Promise.all(found).then((files) => sendFiles(files.flat()), (error) => say(error.message));
});

paste.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!collection.reportValidity()) return;
  const { title, text } = Object.fromEntries(new FormData(paste));
  // With the time in its id, a text never replaces another of the same title.
  const id = `${title.trim().slice(0, 200).toWellFormed() || "Text"}, pasted ${new Date().toLocaleString("sv")}`;
  const body = JSON.stringify({ id, text, title: title.trim() || null });
  clearAbout();
  try {
    const headers = { "Content-Type": "application/json" };
    await post(address(drop.dataset.documentUrl, collection.value), { body, headers });
    paste.reset();
    say("Your text is sent.");
  } catch (error) {
    refuse(title || "Your text", error);
  }
  await showJobs();
});

// In place, since leaving the page would stop the files that are still being sent.
jobs.addEventListener("submit", async (event) => {
  event.preventDefault();
  await request(event.target.action, { method: "POST" }).catch((error) => say(error.message));
  await showJobs();
});

columns.addEventListener("submit", (event) => event.preventDefault());
collection.addEventListener("change", () => {
  history.replaceState(null, "", address(location.pathname, collection.value));
  showJobs();
});
addEventListener("beforeunload", (event) => sending && event.preventDefault());

for (;;) {
  if (!document.hidden) await showJobs();
  await pause(sending || jobs.querySelector("[data-busy]") ? 0.7 : 3);
}
