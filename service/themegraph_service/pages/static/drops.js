// The files that a person drops or chooses, each as {file, path}, and what kind each one is.

const HIDDEN = /(^|\/)(\.|~\$|__MACOSX\/)/;
const IN_MAILDIR = /(^|\/)(cur|new)\/[^/.][^/]*$/;

const drop = document.getElementById("drop");
const suffixOf = (path) => path.toLowerCase().match(/\.[a-z][a-z0-9]{0,7}$/)?.[0] ?? "";
const isOf = (kind, path) => drop.dataset[kind].split(" ").includes(suffixOf(path));
const isMail = (path) => IN_MAILDIR.test(path) && !(suffixOf(path) && isOf("documents", path));

export const inFolder = (path) => path.includes("/");
export const isTable = (path) => isOf("tables", path);
export const isBatch = (path) => isTable(path) || isOf("bundles", path) || isMail(path);

// As `themegraph ingest` does, pass over a folder's hidden files, pictures and the like.
export function sift(found) {
  const visible = found.filter(({ path }) => !(inFolder(path) && HIDDEN.test(path) && !IN_MAILDIR.test(path)));
  const wanted = visible.filter(({ path }) => !inFolder(path) || isOf("documents", path) || isBatch(path));
  wanted.sort((one, other) => one.path.localeCompare(other.path));
  return { wanted, skipped: visible.length - wanted.length };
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

export function onFiles(take, fail) {
  for (const input of drop.querySelectorAll("input")) {
    input.addEventListener("change", () => {
      take([...input.files].map((file) => ({ file, path: file.webkitRelativePath || file.name })));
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
    Promise.all(found).then((files) => take(files.flat()), fail);
  });
}
