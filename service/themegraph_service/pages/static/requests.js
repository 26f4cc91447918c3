// Requests to our own pages. Each carries the CSRF token, and a refusal is thrown with its reason.

const token = document.querySelector("meta[name=csrf]").content;

export async function request(url, options = {}) {
  const headers = { ...options.headers, "X-CSRF-Token": token };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error("The server does not answer. Check that themegraph is running.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw Object.assign(new Error(problem.detail), { code: problem.code, parts: problem.parts });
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
