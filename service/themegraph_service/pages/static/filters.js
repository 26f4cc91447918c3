// Comforts for the filters' panels, which work without them.

const openPanels = () => document.querySelectorAll(".filter[open]");

document.addEventListener("click", ({ target }) => {
  for (const filter of openPanels()) filter.open = filter.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  for (const filter of key === "Escape" ? openPanels() : []) {
    filter.open = false;
    filter.querySelector("summary").focus();
  }
});

document.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".filter[open]")) return;
  const room = target.closest(".narrowing").getBoundingClientRect().right - target.getBoundingClientRect().left;
  target.classList.toggle("cramped", room < target.querySelector("fieldset").offsetWidth);
}, { capture: true });

// A period and an exact day are two ways to say one thing, so choosing either clears the other.
document.addEventListener("change", ({ target }) => {
  for (const field of target.closest(".dates .pair")?.querySelectorAll("[name]") ?? []) {
    if (field !== target) field.value = "";
  }
});
