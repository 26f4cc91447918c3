// Send files, folders and pasted text, and keep the list of jobs up to date.

import { element, pause, request } from "./requests.js";

const AT_ONCE = 3;
const REFUSALS_SHOWN = 50;
const HIDDEN = /(^|\/)(\.|~\$|__MACOSX\/)/;

const [collection, drop, jobs, progress, refusals, paste, columns] =
  ["collection", "drop", "jobs", "progress", "refusals", "paste", "columns"]
    .map((id) => document.getElementById(id));
const documentSuffixes = drop.dataset.documents.split(" ");
const tableSuffixes = drop.dataset.tables.split(" ");
let sending = 0;
let shown;

const suffixOf = (path) => path.toLowerCase().match(/\.[a-z][a-z0-9]{0,7}$/)?.[0] ?? "";
const address = (url, name) => `${url}?${new URLSearchParams({ collection: name })}`;

function say(message) {
  progress.hidden = !message;
  progress.textContent = message;
}

// Here an option is a field of the form, which is unfolded to show it.
function spelled(option) {
  const field = columns.elements[option.name];
  if (!field) return option.name;
  columns.parentElement.open = true;
  const choice = [...(field.options ?? [])].find(({ value }) => value === option.value);
  return `“${field.labels[0].firstChild.data}${choice ? `: ${choice.text}` : ""}”`;
}

const worded = ({ message, parts = [message] }) =>
  parts.map((part) => (part.name ? spelled(part) : part)).join("");

function refuse(name, error) {
  if (refusals.children.length >= REFUSALS_SHOWN) return;
  const why = element("div", "", element("strong", "", name), element("p", "quiet", worded(error)));
  refusals.append(element("li", "job failed", why, element("span", "state", "not added")));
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

// Returns how many documents the file gave, and how many refusals.
async function sendFile({ file, path }, name) {
  const isTable = tableSuffixes.includes(suffixOf(path));
  const body = isTable ? new FormData(columns) : new FormData();
  if (!isTable) body.set("id", path);
  body.set("file", file, path);
  try {
    if (file.size > drop.dataset.maxBytes) {
      throw new Error(`A file has at most ${drop.dataset.maxBytes / 2 ** 20} MB. Split it.`);
    }
    const url = isTable ? drop.dataset.tableUrl : drop.dataset.documentUrl;
    const { items = [{}] } = await post(address(url, name), { body });
    const refused = items.filter((item) => item.line);
    refused.forEach((row) => refuse(`${path}, row ${row.line}`, row.error));
    return [items.length - refused.length, refused.length];
  } catch (error) {
    refuse(path, error);
    return [0, 1];
  }
}

// As `themegraph ingest` does, pass over a folder's hidden files, pictures and the like.
async function sendFiles(found) {
  if (!collection.reportValidity()) return;
  const name = collection.value;
  const isReadable = (path) => [...documentSuffixes, ...tableSuffixes].includes(suffixOf(path));
  const visible = found.filter(({ path }) => !(path.includes("/") && HIDDEN.test(path)));
  const waiting = visible.filter(({ path }) => !path.includes("/") || isReadable(path));
  const total = waiting.length;
  let [added, refused] = [0, 0];
  if (!sending++) refusals.replaceChildren();
  const sendInTurn = async () => {
    while (waiting.length) {
      say(`Sending file ${total - waiting.length + 1} of ${total}. Keep this page open.`);
      const [good, bad] = await sendFile(waiting.shift(), name);
      [added, refused] = [added + good, refused + bad];
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, sendInTurn));
  sending--;
  const skipped = visible.length - total;
  say([
    `Documents sent: ${added}.`,
    refused ? `Not added: ${refused}.` : "",
    skipped ? `Files passed over, as they are not documents: ${skipped}.` : "",
  ].join(" "));
  await showJobs();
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
    for (const inner of entries) if (!HIDDEN.test(inner.name)) found.push(await filesIn(inner));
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
  refusals.replaceChildren();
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
