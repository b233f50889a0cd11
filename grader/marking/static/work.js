// The screen for one student: the chosen line and criterion, the dialogs, and transcripts.
"use strict";

const TURN_MS = 900;
let chosenLine = "";
let chosenCriterion = "";
let playing;

const lines = () => all("[data-line]");
const criteria = () => all(".panel [data-criterion]");
const lineElement = () => lines().find((line) => line.dataset.line === chosenLine);
const criterionElement = () => criteria().find((row) => row.dataset.criterion === chosenCriterion);
const markField = () => criterionElement()?.querySelector("input.points");

function showChoices() {
  for (const element of all("[data-chosen]")) delete element.dataset.chosen;
  for (const element of [lineElement(), criterionElement()]) {
    element?.toggleAttribute("data-chosen", true);
  }
  const field = document.querySelector("#apply [name=line]");
  if (field) field.value = chosenLine;
}

function chooseLine(line, block = "nearest") {
  chosenLine = line?.dataset.line ?? "";
  showChoices();
  line?.scrollIntoView({ block });
}

function chooseCriterion(row) {
  if (!row) return;
  chosenCriterion = row.dataset.criterion;
  const fold = row.closest("details");
  if (fold) fold.open = true;
  showChoices();
  row.scrollIntoView({ block: "nearest" });
}

// Returns the item so many places from another, stopping at the ends.
function stepped(items, from, step) {
  return items[Math.max(0, Math.min(items.length - 1, items.indexOf(from) + step))];
}

function moveLine(step) {
  const top = Math.max(0, document.getElementById("code").getBoundingClientRect().top) + 30;
  const firstInView = () => lines().find((line) => line.getBoundingClientRect().top >= top);
  chooseLine(chosenLine ? stepped(lines(), lineElement(), step) : firstInView());
}

function moveFile(step) {
  const file = stepped(all(".file"), lineElement()?.closest(".file"), step);
  chooseLine(file?.querySelector("[data-line]"), "start");
}

let chosenLoss = "";

function nextLoss() {
  const losses = all("[data-loss]");
  const index = losses.findIndex((loss) => loss.dataset.loss === chosenLoss);
  const loss = losses[(index + 1) % losses.length];
  if (!loss) return;
  chosenLoss = loss.dataset.loss;
  loss.open = true;
  chooseLine(loss.closest("[data-line]"));
  chooseCriterion(criteria().find((row) => row.dataset.criterion === chosenLoss));
  loss.scrollIntoView({ block: "center" });
}

function giveFullMarks(field) {
  if (!field || field.form.elements.criterion.value === "total") return;
  field.value = field.dataset.most;
  field.form.requestSubmit();
}

function openDialog(button) {
  const dialog = document.getElementById(button.dataset.opens);
  const form = dialog.querySelector("form[method=post]");
  if (form) {
    const old = "edits" in button.dataset && button.closest("[data-comment]");
    const isOnLine = "onLine" in button.dataset || dialog.id === "remarking";
    const line = old ? old.closest("[data-line]") : isOnLine && lineElement();
    const { elements } = form;
    elements.line.value = line ? line.dataset.line : "";
    form.querySelector(".quoted").textContent = line
      ? `${line.children[0].textContent}  ${line.children[1].textContent.trim()}`
      : "On the whole. To write on a line, choose it first with the arrow keys or a click.";
    if (elements.comment) elements.comment.value = old ? old.dataset.comment : "";
    if (old) elements.text.value = old.querySelector(".text").textContent;
    const options = [...(elements.criterion?.options ?? [])];
    const isOffered = options.some((option) => option.value === chosenCriterion);
    if (isOffered) elements.criterion.value = chosenCriterion;
  }
  dialog.showModal();
}

function playerAtHand() {
  const focus = document.activeElement;
  const near = focus.closest(".player") ?? focus.closest("article")?.querySelector(".player");
  const ofCriterion = document.getElementById(`player-${chosenCriterion}`);
  return near ?? ofCriterion ?? document.querySelector(".player");
}

// Shows one turn more or fewer, and returns whether any are still to come.
function stepTranscript(player, step) {
  const screen = player.querySelector("pre");
  const turns = [...screen.children];
  const before = turns.filter((turn) => !("ahead" in turn.dataset)).length;
  const shown = step > 0 && before === turns.length ? 1 : Math.max(1, before + step);
  turns.forEach((turn, index) => turn.toggleAttribute("data-ahead", index >= shown));
  screen.scrollTop = screen.scrollHeight;
  player.querySelector("output").textContent = `${shown - 1} of ${turns.length - 1} inputs`;
  return shown < turns.length;
}

function stopPlaying() {
  const wasPlaying = Boolean(playing);
  playing = clearInterval(playing);
  return wasPlaying;
}

function play(player) {
  if (stopPlaying() || !player || !stepTranscript(player, 1)) return;
  playing = setInterval(() => stepTranscript(player, 1) || stopPlaying(), TURN_MS);
}

function step(player, by) {
  stopPlaying();
  if (player) stepTranscript(player, by);
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const line = target.closest(".line[data-line] > *:not(.beside)")?.parentElement;
  if (button?.dataset.opens) openDialog(button);
  else if (button?.matches("[data-closes]")) button.closest("dialog").close();
  else if (button?.matches("[data-plays]")) play(button.closest(".player"));
  else if (button?.dataset.steps) step(button.closest(".player"), Number(button.dataset.steps));
  else if (line) {
    chooseLine(line);
    if (target.matches("i")) document.querySelector("[data-on-line]").click();
  } else chooseCriterion(target.closest(".panel [data-criterion]"));
});

addEventListener("focusin", ({ target }) => chooseCriterion(target.closest("[data-criterion]")));

addEventListener("saved", ({ target }) => {
  const row = target.closest(".rubric > li");
  const focus = document.activeElement;
  if (!row || !(row.contains(focus) || focus === document.body)) return;
  if (row.matches("[data-criterion]")) chooseCriterion(all("[data-waits]")[0]);
  else row.nextElementSibling?.querySelector("input.points").focus();
});

// A dialog is closed by saving or cancelling. Either way its text is done with.
addEventListener(
  "close",
  ({ target }) => {
    const form = target.querySelector("form");
    if (target.open || form.isSaving) return;
    form.reset();
    clearError(form);
  },
  true,
);

function startPage() {
  stopPlaying();
  chosenLine = chosenLoss = "";
  const first = criteria().find((row) => "waits" in row.dataset) ?? criteria()[0];
  const isFolded = first?.closest("details");
  chosenCriterion = isFolded ? "" : (first?.dataset.criterion ?? "");
  showChoices();
}

addEventListener("pagechange", startPage);
addEventListener("pagerefresh", showChoices);
startPage();
