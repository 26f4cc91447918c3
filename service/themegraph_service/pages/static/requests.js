// Requests to our own pages. Each carries the CSRF token, and a refusal is thrown with its reason.
// It is marked `away` if the service could not be reached, so that the same request may work later.

const token = document.querySelector("meta[name=csrf]").content;

export async function request(url, options = {}) {
  const headers = { ...options.headers, "X-CSRF-Token": token };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    const message = "The server does not answer. Check that themegraph is running.";
    throw Object.assign(new Error(message), { away: true });
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  const away = [502, 503, 504].includes(response.status);
  throw Object.assign(new Error(problem.detail), { code: problem.code, parts: problem.parts, away });
}

export async function fetchPage(url) {
  return new DOMParser().parseFromString(await (await request(url)).text(), "text/html");
}

export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
