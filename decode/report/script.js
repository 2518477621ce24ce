// A browser that runs scripts keeps a <noscript> as text, so thousands of closed pages cost it next to nothing.
document.addEventListener("toggle", ({ target }) => {
  const waiting = target.open && target.querySelector("noscript");
  if (waiting) waiting.outerHTML = waiting.textContent;
}, true);

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (!link) return;
  document.getElementById("flagged").checked = false;
  document.querySelector(link.hash).open = true;
});

// Pointing at a line lights up its text, and the other way round.
document.addEventListener("pointerover", ({ target }) => {
  for (const old of document.querySelectorAll(".pointed")) old.classList.remove("pointed");
  const sheet = target.closest(".sheet"), own = target.closest("g, li");
  if (!sheet || !own) return;
  const shapes = [...sheet.querySelectorAll("g")], rows = [...sheet.querySelectorAll("li")];
  const number = Math.max(shapes.indexOf(own), rows.indexOf(own));
  for (const part of [shapes[number], rows[number]]) part.classList.add("pointed");
  const list = rows[number].parentNode;
  if (own !== rows[number]) list.scrollTop = rows[number].offsetTop - list.clientHeight / 2;
});
