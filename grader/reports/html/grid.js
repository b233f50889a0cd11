// Sorts and filters the grid of students. Without it, the page still shows everything.
"use strict";

const grid = document.getElementById("grid");
const search = document.getElementById("search");
const section = document.getElementById("section");
const headers = [...grid.tHead.rows[0].cells];
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...grid.tBodies[0].rows].map((element) => ({
  element,
  words: plain(element.dataset.words),
  sections: element.dataset.sections.split("\n"),
}));
const collator = new Intl.Collator(undefined, { numeric: true });
// Laying out the rows of a thousand students is slow, so show one page at first.
const PAGE = 100;
const more = document.getElementById("more");
let limit = PAGE;

function show() {
  const terms = plain(search.value).split(/\s+/);
  const found = rows.filter(
    (row) =>
      terms.every((term) => row.words.includes(term)) &&
      (!section?.value || row.sections.includes(section.value)),
  );
  grid.tBodies[0].replaceChildren(...found.slice(0, limit).map((row) => row.element));
  document.getElementById("shown").textContent = `${found.length} of ${rows.length}`;
  more.hidden = found.length <= limit;
  more.textContent = `Show the other ${found.length - limit}`;
}

function sortBy(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of headers) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const isText = "text" in header.dataset;
  for (const row of rows) {
    const text = row.element.cells[header.cellIndex].textContent;
    row.key = isText ? text : parseFloat(text);
  }
  // Those with no score go last, whichever way the scores run.
  const byNumber = (a, b) => isNaN(a.key) - isNaN(b.key) || sign * (a.key - b.key) || 0;
  rows.sort(isText ? (a, b) => sign * collator.compare(a.key, b.key) : byNumber);
  show();
}

function showAll() {
  limit = Infinity;
  show();
}

for (const header of headers) header.addEventListener("click", () => sortBy(header));
search.addEventListener("input", show);
section?.addEventListener("change", show);
more.addEventListener("click", () => {
  showAll();
  grid.tBodies[0].rows[PAGE].querySelector("a").focus();
});
addEventListener("beforeprint", () => {
  showAll();
  for (const topic of document.querySelectorAll("details.topic")) topic.open = true;
});
document.querySelector(".controls").hidden = false;
show();
