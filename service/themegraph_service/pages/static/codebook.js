// Adding and removing the rows of the codebook's form.

import "./topics.js";

document.addEventListener("click", ({ target }) => {
  const form = target.closest("#codes");
  if (!form || !target.matches(".add, .remove")) return;
  form.elements.csrf.dispatchEvent(new Event("input", { bubbles: true })); // so that no refresh undoes it
  if (target.matches(".remove")) target.closest(".code").remove();
  if (target.matches(".add") || !form.querySelector(".code")) {
    const template = form.querySelector("template");
    template.before(template.content.cloneNode(true));
    template.previousElementSibling.querySelector("input").focus();
  }
});
