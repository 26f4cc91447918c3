// The Add page's requests. They wait out an outage, which is safe: the same id replaces.

import { pause, request } from "./requests.js";

const TRIES = 5; // A request that breaks off this often, with the service up between, always will.

const { url, maxBytes } = document.getElementById("drop").dataset;
export const outage = Object.assign(new EventTarget(), { current: null });

export const address = (route, parameters) => `${url}/${route}?${new URLSearchParams(parameters)}`;

// Resolves once the service answers. All who wait share one watch.
function serviceIsBack() {
  const watch = async () => {
    do await pause(1);
    while (await request(address("states", { limit: 1 })).then(() => false, (error) => error.away));
    outage.current = null;
    outage.dispatchEvent(new Event("change"));
  };
  outage.current ??= watch();
  outage.dispatchEvent(new Event("change"));
  return outage.current;
}

export async function patiently(target, options) {
  for (let tries = 1; ; ) {
    try {
      const response = await request(target, options);
      return await response.json().catch((error) => Promise.reject(Object.assign(error, { away: true })));
    } catch (error) {
      if (error.code === "queue_full") await pause(2);
      else if (error.away && tries++ < TRIES) await serviceIsBack();
      else throw error;
    }
  }
}

// A field may be a list of values.
export async function postFile(target, { file, path }, fields) {
  if (file.size > maxBytes) throw new Error(`A file has at most ${maxBytes / 2 ** 20} MB. Split it.`);
  // To fetch, a file that cannot be read looks like a server that does not answer.
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Error("The file has been changed or moved since it was chosen. Choose it again.");
  });
  const body = new FormData();
  for (const [field, given] of Object.entries(fields)) {
    for (const value of [given].flat()) body.append(field, value);
  }
  body.set("file", file, path);
  return patiently(target, { method: "POST", body });
}
