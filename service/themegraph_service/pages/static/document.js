// A word's link leads to a page of its own. This shows that page in a drawer, beside the text.

import { element, fetchPage } from "./requests.js";

const drawer = document.querySelector("dialog.drawer");
const content = drawer.querySelector("div");
let wanted;

async function explain(url) {
  wanted = url;
  content.replaceChildren(element("p", "quiet", element("span", "spinner"), "Looking it up…"));
  if (!drawer.open) drawer.showModal();
  drawer.querySelector(".close").focus();
  const explanation = await fetchPage(url).then(
    (page) => page.querySelector(".explanation"),
    (error) => element("p", "notice refusal", error.message),
  );
  if (wanted === url) content.replaceChildren(explanation);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-word]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    explain(link.getAttribute("href"));
  } else if (event.target.closest("dialog .sentences a")) {
    drawer.close();
  } else if (event.target === drawer && event.clientX < drawer.getBoundingClientRect().left) {
    drawer.close();
  }
});
