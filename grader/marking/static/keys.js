// The keyboard. A control with data-key is pressed by that key, and the rest are listed here.
"use strict";

const PAGE_LINES = 20;
const TEXT_FIELDS = "textarea, select, input:not([type=checkbox])";
// Keys that were pressed while a task ran. They are meant for the page that it leads to.
let typedAhead = [];

const inItem = (selector) => document.activeElement.closest(".item")?.querySelector(selector);
const moveCriterion = (by) => chooseCriterion(stepped(criteria(), criterionElement(), by));

const ON_WORK = {
  ArrowDown: () => moveLine(1),
  ArrowUp: () => moveLine(-1),
  PageDown: () => moveLine(PAGE_LINES),
  PageUp: () => moveLine(-PAGE_LINES),
  "]": () => moveFile(1),
  "[": () => moveFile(-1),
  j: () => moveCriterion(1),
  k: () => moveCriterion(-1),
  e: nextLoss,
  f: () => giveFullMarks(markField()),
  x: () => lineElement() && all("[data-removes]", lineElement()).at(-1)?.click(),
  Escape: () => chooseLine(null),
  "/": () => {
    document.getElementById("tab-students").click();
    typedAhead.unshift({ key: "/" });
  },
};

const ON_LISTS = {
  ArrowDown: () => moveRow(1),
  ArrowUp: () => moveRow(-1),
  f: () => giveFullMarks(inItem("[data-most]")),
};

const EVERYWHERE = {
  d: () => (all(".item").length ? inItem("[data-dismisses]") : all("[data-dismisses]")[0])?.click(),
  p: () => play(playerAtHand()),
  "<": () => step(playerAtHand(), -1),
  ">": () => step(playerAtHand(), 1),
};

function moveRow(by) {
  const focus = document.activeElement;
  const rows = all("[data-row]").filter((row) => row.checkVisibility());
  const current = rows.findLast((row) => !precedes(focus, row));
  stepped(rows, current, by)?.focus();
}

function activate(control) {
  if (!control.matches(TEXT_FIELDS)) return control.click();
  control.focus();
  control.select?.();
}

function type(field, text) {
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// Does what a key means in a field, and returns false if that is the browser's to do.
function pressInField(field, { key, shiftKey }) {
  const isInDialog = field.closest("dialog");
  if (field.id === "find" && (key === "Enter" || key === "ArrowDown")) {
    const found = all("[data-findable]:not([hidden]) a");
    if (key === "Enter" && found.length === 1) found[0].click();
    else found[0]?.focus();
  } else if (key === "Enter" && !shiftKey && field.form) {
    if (field.matches("[data-saves-on-leaving]") && !isEdited(field)) field.blur();
    else field.form.requestSubmit();
  } else if (key === "Escape" && !isInDialog) {
    if (field.form) {
      field.form.reset();
      clearError(field.form);
    }
    field.blur();
  } else if (key === "f" && field.matches("[data-most]")) {
    giveFullMarks(field);
  } else if (key === "n" && field.matches(".panel [data-most]")) {
    if (isEdited(field)) field.form.requestSubmit();
    else field.blur();
    typedAhead.unshift({ key });
    pressWaitingKeys();
  } else return false;
  return true;
}

// Does what a key means outside a field, and returns whether it means anything.
function pressOnPage({ key: given, shiftKey }) {
  // Remarks go by Shift, and not by case, so that Caps Lock applies none by accident.
  const isLetter = /^[a-z]$/i.test(given);
  const key = !isLetter ? given : shiftKey ? given.toUpperCase() : given.toLowerCase();
  const control = all("[data-key]").find((one) => one.dataset.key === key);
  const isOnWork = document.querySelector(".work");
  const commands = { ...(isOnWork ? ON_WORK : ON_LISTS), ...EVERYWHERE };
  const field = markField() ?? inItem("input.points") ?? all("[data-takes-digits]")[0];
  const loss = lineElement()?.querySelector("[data-loss]");
  if (control) activate(control);
  else if (Object.hasOwn(commands, key)) commands[key]();
  else if (/^[\d.,+-]$/.test(key) && field) {
    activate(field);
    type(field, key);
  } else if (key === "Enter" && loss && !document.activeElement.matches("a, button, summary")) {
    loss.open = !loss.open;
  } else return false;
  return true;
}

function press(stroke) {
  const focus = document.activeElement;
  if (focus.matches(TEXT_FIELDS)) return pressInField(focus, stroke);
  return !document.querySelector("dialog[open]") && pressOnPage(stroke);
}

// Does what the browser would have done with a key that had to wait.
function pressLate(stroke) {
  if (press(stroke)) return;
  const focus = document.activeElement;
  const { key, shiftKey } = stroke;
  if (key === "Escape") document.querySelector("dialog[open]")?.close();
  else if (key === "Tab") {
    const controls = all("a, button, input, select, textarea, summary");
    const visible = controls.filter((control) => control.checkVisibility());
    const next = shiftKey
      ? visible.findLast((control) => precedes(control, focus))
      : visible.find((control) => precedes(focus, control));
    next?.focus();
    if (next?.matches("input")) next.select();
  } else if (focus.matches("textarea, input:not([type=checkbox])")) {
    if (key === "Backspace") focus.value = focus.value.slice(0, -1);
    else if (key === "Enter" || [...key].length === 1) type(focus, key === "Enter" ? "\n" : key);
  } else if (key === "Enter" || key === " ") focus.click();
}

function pressWaitingKeys() {
  while (typedAhead.length && !tasksLeft) pressLate(typedAhead.shift());
}

addEventListener("keydown", (event) => {
  // AltGr, which types brackets on many keyboards, counts as Ctrl and Alt together.
  const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
  if (isShortcut || event.isComposing || /^F\d|^Shift$/.test(event.key)) return;
  // A key that is held down may move or type, but must not undo or mark again and again.
  const isHeld = event.repeat && event.key.length === 1 && !event.target.matches(TEXT_FIELDS);
  if (tasksLeft || isHeld) {
    if (!event.repeat) typedAhead.push({ key: event.key, shiftKey: event.shiftKey });
    event.preventDefault();
  } else if (press(event)) event.preventDefault();
});

addEventListener("taskdone", ({ detail: isDone }) => {
  // After a failure, later keys would move away from what was not saved.
  if (!isDone) typedAhead = [];
  pressWaitingKeys();
});

function find() {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const terms = plain(document.getElementById("find")?.value ?? "").split(/\s+/);
  for (const row of all("[data-findable]")) {
    row.hidden = !terms.every((term) => plain(row.textContent).includes(term));
  }
}

addEventListener("input", ({ target }) => target.id === "find" && find());
addEventListener("pagerefresh", find);
