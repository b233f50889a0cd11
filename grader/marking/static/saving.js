// Saves forms and follows links without loading the page afresh, one task at a time.
"use strict";

const PATIENCE_MS = 20000;
const STATUS_MS = 4000;
const app = () => document.getElementById("app");
const all = (selector, within = app()) => [...within.querySelectorAll(selector)];
const statusLine = document.getElementById("status");
let statusTimer;
let tasks = Promise.resolve();
let tasksLeft = 0;
let shownAddress = location.pathname + location.search;

function say(text, isFailure = false) {
  clearTimeout(statusTimer);
  statusLine.textContent = text;
  statusLine.className = isFailure ? "failure" : "";
  if (!isFailure) statusTimer = setTimeout(() => say("", true), STATUS_MS);
}

// Runs a task after those before it. It returns false if it failed.
function enqueue(task) {
  tasksLeft += 1;
  document.body.ariaBusy = "true";
  tasks = tasks
    .then(task)
    .catch(() => {
      say("The server does not answer. Is `grader mark` still running?", true);
      return false;
    })
    .then((isDone) => {
      tasksLeft -= 1;
      if (!tasksLeft) document.body.ariaBusy = "false";
      dispatchEvent(new CustomEvent("taskdone", { detail: isDone }));
    });
}

function ask(address, options = {}) {
  return fetch(address, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
}

async function fetchPage(address) {
  const response = await ask(address);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.ok) return { page, address: response.url };
  say((page.getElementById("cause") ?? page.body).textContent, true);
  return {};
}

const isEdited = (field) => field.value !== field.defaultValue;
const unsaved = () => all("form[method=post] :is(textarea, input:not([type]))").filter(isEdited);

function go(address, isFromHistory = false) {
  enqueue(async () => {
    if (unsaved().length && !confirm("What you typed is not saved. Leave it?")) return false;
    const found = await fetchPage(address);
    if (!found.page) return false;
    const { hash } = new URL(address, location);
    if (!isFromHistory) history.pushState(null, "", found.address + hash);
    shownAddress = location.pathname + location.search;
    document.title = found.page.title;
    app().replaceWith(found.page.getElementById("app"));
    if (statusLine.className) say("");
    scrollTo(0, 0);
    dispatchEvent(new Event("pagechange"));
    document.getElementById(hash.slice(1))?.querySelector("[data-row]").focus();
    return true;
  });
}

async function refresh() {
  const { page } = await fetchPage(shownAddress);
  if (!page) return false;
  const hadFocus = document.activeElement;
  const row = all("[data-row]").findLastIndex((one) => !precedes(hadFocus, one));
  document.title = page.title;
  update(app(), page.getElementById("app"));
  dispatchEvent(new Event("pagerefresh"));
  // A settled item leaves its list, and the next one takes the focus.
  const rows = all("[data-row]");
  if (!hadFocus.isConnected && row >= 0) (rows[row] ?? rows.at(-1))?.focus();
  return true;
}

const precedes = (one, other) =>
  Boolean(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);

// Changes a node to match a fresh one. Focus, scrolling and typed text stay as they are.
function update(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.matches("dialog[open]")) return;
  const names = new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()]);
  for (const name of names) {
    if (name === "open" || node.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) node.setAttribute(name, fresh.getAttribute(name));
    else node.removeAttribute(name);
  }
  const idOf = (child) => child.getAttribute?.("id");
  const wanted = new Set([...fresh.childNodes].map(idOf));
  for (const child of [...node.childNodes]) {
    if (idOf(child) && !wanted.has(idOf(child))) child.remove();
  }
  const present = new Map([...node.childNodes].map((child) => [idOf(child), child]));
  let next = node.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = idOf(child) ? present.get(idOf(child)) : !idOf(next ?? {}) && next;
    if (!match || match.nodeName !== child.nodeName) {
      node.insertBefore(child, next);
      continue;
    }
    // Moving an element would take its focus away, so drop the plain nodes before it.
    while (next && next !== match && !idOf(next)) next = removed(next);
    if (match === next) next = next.nextSibling;
    else node.insertBefore(match, next);
    update(match, child);
  }
  while (next) next = removed(next);
}

function removed(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

function clearError(form) {
  form.querySelector(".error")?.remove();
  for (const field of all("[aria-invalid]", form)) field.removeAttribute("aria-invalid");
}

function showError(form, text, name) {
  const note = Object.assign(document.createElement("p"), { className: "error", role: "alert" });
  note.textContent = text;
  const field = all("input:not([type]), select, textarea", form).find((one) => one.name === name);
  (field?.closest(".fields") ?? form).append(note);
  if (field) field.ariaInvalid = "true";
  else say(text, true);
  field?.focus();
  if (field?.matches("input")) field.select();
}

async function post(address, body) {
  let cause = "the server does not answer";
  try {
    const response = await ask(address, { method: "POST", body });
    cause = `the server answered with status ${response.status}`;
    return await response.json();
  } catch {
    return { error: `Not saved: ${cause}. What you typed is still here.` };
  }
}

function save(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  form.isSaving = true;
  enqueue(async () => {
    clearError(form);
    body.set("revision", app().dataset.revision);
    const answer = await post(form.getAttribute("action"), body);
    if (answer.error) {
      form.isSaving = false;
      showError(form, answer.error, answer.field);
      return false;
    }
    say(answer.said);
    form.closest("dialog")?.close();
    const turned = shownAddress.replace(/^\/student\/\w+/, `/student/${answer.team}`);
    if (answer.team && turned !== shownAddress) go(turned);
    try {
      return await refresh();
    } finally {
      const unticked = all("[data-stays]:not(:checked)", form);
      form.reset();
      for (const box of unticked) box.checked = false;
      // Outside a field, keys are commands again.
      form.querySelector(":is(input:not([type]), textarea, select):focus")?.blur();
      form.isSaving = false;
      form.dispatchEvent(new Event("saved", { bubbles: true }));
    }
  });
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") === "dialog") return;
  event.preventDefault();
  if (form.getAttribute("method") === "post") save(form, event.submitter);
  else go(`${form.getAttribute("action")}&${new URLSearchParams(new FormData(form))}`);
});

addEventListener("focusout", ({ target }) => {
  const isLeft = target.matches?.("[data-saves-on-leaving]") && document.hasFocus();
  if (isLeft && isEdited(target) && !target.form.isSaving && !target.ariaInvalid) save(target.form);
});

addEventListener("input", ({ target }) => target.ariaInvalid && clearError(target.form));

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href);
});

addEventListener("popstate", () => {
  if (shownAddress !== location.pathname + location.search) go(location.href, true);
});

// Another tab or another marker may have changed something meanwhile.
addEventListener("focus", () => {
  if (!tasksLeft && !unsaved().length) enqueue(refresh);
});

addEventListener("beforeunload", (event) => {
  if (unsaved().length) event.preventDefault();
});
