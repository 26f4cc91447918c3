// A sign-in link holds its token in the fragment. Take it out of the history, and send it.

function redeem() {
  const token = location.hash.slice(1);
  if (!token.includes(".")) return;
  history.replaceState(null, "", location.pathname + location.search);
  const form = document.querySelector("main form");
  form.elements.token.value = token;
  form.submit();
}

addEventListener("hashchange", redeem);
redeem();
