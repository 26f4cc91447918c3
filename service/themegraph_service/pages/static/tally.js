// The Add page's banner. It follows each job to its end, so that it counts what really went in.

import { counted } from "./wording.js";
import { pause } from "./requests.js";
import { address, outage, patiently } from "./uploads.js";

const JOBS_A_POLL = 100;

const [banner, onward] = ["banner", "onward"].map((id) => document.getElementById(id));
const [heading, detail, bar] = ["h2", "p", "progress"].map((tag) => banner.querySelector(tag));
const sent = new Map(); // by a file's path: the ids of its jobs, and how many of its parts were refused
const ends = new Map(); // by a job's id: created, replaced, unchanged, failed or cancelled
const counts = { files: 0, answered: 0, skipped: 0 };
let following = false;

const jobIds = () => [...sent.values()].flatMap(({ ids }) => ids);
const unfinished = () => jobIds().filter((id) => !ends.has(id));
export const isSending = () => counts.answered < counts.files;
export const isBusy = () => isSending() || following;

export function forget() {
  sent.clear();
  ends.clear();
  Object.assign(counts, { files: 0, answered: 0, skipped: 0 });
  show();
}

export function expect(files, skipped = 0) {
  counts.files += files;
  counts.skipped += skipped;
  show();
  if (!banner.hidden) banner.scrollIntoView({ block: "nearest" });
}

// What a file gave takes the place of what it gave before.
export function record(path, jobs, refused) {
  sent.set(path, { ids: jobs.map(({ id }) => id), refused });
  counts.answered++;
  follow();
}

export function followAgain(id) {
  if (ends.delete(id)) follow();
}

// Jobs run in order, so only the first few are asked after.
async function follow() {
  show();
  if (following) return;
  following = true;
  for (let ids; (ids = unfinished().slice(0, JOBS_A_POLL)).length; ) {
    const page = await patiently(address("states", ids.map((id) => ["id", id]))).catch(() => null);
    const jobs = new Map(page?.items.map((job) => [job.id, job]));
    for (const id of page ? ids : []) {
      const { status, outcome } = jobs.get(id) ?? { status: "cancelled" };
      if (!["queued", "running"].includes(status)) ends.set(id, outcome ?? status);
    }
    show();
    if (!ends.has(ids.at(-1))) await pause(0.5);
  }
  following = false;
  banner.dispatchEvent(new Event("settled"));
}

function show() {
  const ids = jobIds();
  const ended = (...kinds) => ids.filter((id) => kinds.includes(ends.get(id))).length;
  const added = ended("created", "replaced", "unchanged");
  const lost = [...sent.values()].reduce((sum, { refused }) => sum + refused, ended("failed", "cancelled"));
  const waiting = unfinished().length;
  const remarks = [
    lost && `Not added: ${counted(lost)}.`,
    ended("replaced") && `Replaced an earlier version: ${counted(ended("replaced"))}.`,
    ended("unchanged") && `There already, unchanged: ${counted(ended("unchanged"))}.`,
    counts.skipped && `Files passed over, as they are not documents: ${counted(counts.skipped)}.`,
  ].filter(Boolean);
  const say = (title, advice, done, total) => {
    [heading.textContent, detail.textContent] = [title, [...advice, ...remarks].join(" ")];
    Object.assign(bar, { hidden: !total, max: total || 1, value: done ?? 0 });
  };

  if (outage.current) {
    say("Waiting for themegraph", ["It does not answer just now. Keep this page open: it will go on by itself."]);
  } else if (isSending()) {
    const { answered, files } = counts;
    say(`Sending ${counted(answered + 1)} of ${counted(files)}`, ["Keep this page open."], answered, files);
  } else if (waiting) {
    const done = ids.length - waiting;
    say(`Analysed ${counted(done)} of ${counted(ids.length, "document")}`, ["This goes on if you leave the page."], done, ids.length);
  } else {
    say(added ? `Added ${counted(added, "document")}` : "Nothing was added", []);
  }
  banner.hidden = !(counts.files || counts.skipped || outage.current);
  banner.classList.toggle("refusal", !(added || waiting || isSending() || outage.current));
  onward.hidden = !added || isSending();
  onward.classList.toggle("primary", !waiting);
}

outage.addEventListener("change", show);
