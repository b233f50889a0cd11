// Sorts and filters the grid of students. Without it, the page still shows everything.
"use strict";

const grid = document.getElementById("grid");
const scroller = grid.parentElement;
const search = document.getElementById("search");
const section = document.getElementById("section");
const headers = [...grid.tHead.rows[0].cells];
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...grid.tBodies[0].rows].map((element, number) => ({
  element,
  number,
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
  // The browser keeps the focus out of this much of the grid, which the sticky cells cover.
  scroller.style.setProperty("--names", `${headers[0].offsetWidth + 8}px`);
  scroller.style.setProperty("--header", `${grid.tHead.offsetHeight + 8}px`);
}

function sortBy(header, direction) {
  const sign = direction === "ascending" ? 1 : -1;
  for (const other of headers) other.ariaSort = null;
  header.ariaSort = direction;
  const isText = "text" in header.dataset;
  for (const row of rows) {
    const text = row.element.cells[header.cellIndex].textContent;
    row.key = isText ? text : parseFloat(text);
  }
  // Those with no score go last, whichever way the scores run.
  const byNumber = (a, b) => isNaN(a.key) - isNaN(b.key) || sign * (a.key - b.key) || 0;
  // Ties keep the roster's order, so that one sort always gives the same rows.
  rows.sort((a, b) => a.number - b.number);
  rows.sort(isText ? (a, b) => sign * collator.compare(a.key, b.key) : byNumber);
  show();
}

function showAll() {
  limit = Infinity;
  show();
}

// The links and controls, in an order that no sort or filter changes.
const focusable = [...document.querySelectorAll("a, button, input, select, summary")];
const folds = [...document.querySelectorAll("details")];

// Keeps the view with this entry of the history, since a page from disk is loaded afresh on Back.
function remember() {
  const sorted = headers.find((header) => header.ariaSort);
  const state = {
    search: search.value,
    section: section?.value,
    sort: sorted && [sorted.cellIndex, sorted.ariaSort],
    showsAll: limit > PAGE,
    open: folds.map((fold) => fold.open),
    focus: focusable.indexOf(document.activeElement),
    page: [scrollX, scrollY],
    grid: [scroller.scrollLeft, scroller.scrollTop],
  };
  history.replaceState(state, "");
}

function restore(state) {
  search.value = state.search;
  if (section) section.value = state.section;
  if (state.showsAll) limit = Infinity;
  folds.forEach((fold, index) => (fold.open = state.open[index]));
  if (state.sort && headers[state.sort[0]]) sortBy(headers[state.sort[0]], state.sort[1]);
  show();
  focusable[state.focus]?.focus({ preventScroll: true });
  scroller.scrollTo(...state.grid);
  scrollTo(...state.page);
}

for (const header of headers) {
  header.addEventListener("click", () => {
    sortBy(header, header.ariaSort === "ascending" ? "descending" : "ascending");
  });
}
search.addEventListener("input", show);
search.addEventListener("keydown", (event) => {
  const shown = grid.tBodies[0].rows;
  if (event.key === "Enter" && shown.length === 1) shown[0].querySelector("a").click();
});
// Browsers scroll only to a control that is wholly out of view.
grid.addEventListener("focusin", (event) => {
  if (!event.target.matches(":focus-visible")) return;
  const { scrollLeft, scrollTop } = scroller;
  event.target.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (event.target.closest(".who, tbody th")) scroller.scrollLeft = scrollLeft;
  if (event.target.closest("thead")) scroller.scrollTop = scrollTop;
});
for (const name of ["click", "change"]) addEventListener(name, remember);
addEventListener("pageshow", (event) => {
  if (history.state && !event.persisted) restore(history.state);
});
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
