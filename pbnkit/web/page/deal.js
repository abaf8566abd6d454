// Deal. The form is a draft: once it has been dealt it becomes the set, and until then the last good set stays.

import { layBox, showBox } from "./bidding-box.js";
import { form, formFields, freshSeed, layForm, setFields, settle, useOwnFile } from "./deal-form.js";
import { byBoard, byDeal, showBoards, showNotes, startBoards } from "./dealt-boards.js";
import { afterPause, button, counted, find, findAll, make, openDialog } from "./dom.js";
import { Job } from "./jobs.js";
import { showCases, showDealtCounts } from "./lesson-picker.js";
import { say, tellingIn } from "./messages.js";
import { clearMistakes, showMistake } from "./mistakes.js";
import { layTable, sayOdds, showOdds, showSample } from "./seats.js";
import { forgetDownloads, showCommand, startFiles } from "./set-files.js";
import * as steps from "./set-history.js";

const NOT_IN_THE_ODDS = /^(seed|count|title|rotate|drop|bid|answers|lead|play|makes|vetted|saved_.*)$/;
const [trouble, section] = [find("#trouble"), find("[data-job=deal]")];
const [dealing, reckoning, opening] = ["deal", "odds", "open"].map((name) => new Job(name));
const dealSoon = afterPause(() => deal(filledForm(), { isTyped: true }));
let version;
let shown = null; // the fields of the set on the screen
let isDraft = false; // the form has changes that are not yet a step
let draftNotes = null; // those of another whole set, if that is the draft
let isRefused = false;
let reckoned = null; // the fields whose odds are shown
let waiting = null; // what to do once the set that is being dealt has come

// Gives the function that follows the address.
export function startDeal(menus) {
  version = menus.version;
  layTable();
  layBox();
  layForm(menus);
  startBoards({ drop, changeNotes });
  startFiles(withSet);
  form.oninput = onInput;
  find("#again").onclick = dealAgain;
  find("#clear").onclick = () => visit({});
  find("#undo").onclick = () => travel(-1);
  find("#redo").onclick = () => travel(1);
  find("#why").onclick = () => (find("[aria-invalid]", form) ?? trouble).focus();
  find("#phrases").onclick = () => showPhrases(menus.phrases);
  for (const each of findAll("[data-opens]")) each.onclick = () => openFile(each.dataset.opens);
  addEventListener("keydown", onKey);
  return followAddress;
}

function followAddress(query) {
  const { pbnkit: madeBy = version, ...named } = Object.fromEntries(new URLSearchParams(query));
  const set = query ? named : (steps.current() ?? {});
  if (section.ariaBusy && steps.isSame(set, steps.current())) return showStep();
  visit(set);
  if (madeBy !== version) say(trouble, "note", `This address is from pbnkit ${madeBy}, whose deals may have been different.`);
}

// Take up another whole set. With nothing on the screen to keep, it is a step at once.
function visit(set) {
  const unknown = setFields(steps.fieldsOf(set));
  isDraft = Boolean(shown);
  draftNotes = isDraft ? steps.notesOf(set) : null;
  if (!isDraft) steps.record({ ...filledForm(), ...steps.notesOf(set) });
  deal(filledForm());
  if (unknown.length) say(trouble, "note", `The page does not know ${unknown.join(", ")}, and has left that out.`);
}

function filledForm() {
  if (!form.elements.seed.value.trim()) form.elements.seed.value = freshSeed();
  return formFields();
}

// Undo first takes back a draft that could not be dealt.
function travel(by) {
  if (!canTravel(by)) return;
  if (!isDraft) steps.move(by);
  const fields = steps.fieldsOf(steps.current());
  const isOnScreen = shown && steps.isSame(fields, shown) && !isRefused && section.ariaBusy === "false";
  isDraft = false;
  draftNotes = null;
  if (shown) followNotes();
  if (isOnScreen) return;
  setFields(fields);
  deal(fields);
}

const canTravel = (by) => (isDraft ? by < 0 : steps.canMove(by));

// A box that is being typed in has the browser's own Undo.
function onKey(event) {
  const by = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key?.toLowerCase()];
  if (!by || !(event.ctrlKey || event.metaKey) || section.hidden || find("dialog").open) return;
  if (event.target.matches("input:not([type=checkbox]), textarea")) return;
  event.preventDefault();
  travel(by);
}

function onInput({ target, inputType }) {
  if (!target.name) return;
  settle(target);
  dealDraft(Boolean(inputType));
}

function dealDraft(isTyped = false) {
  isDraft = true;
  if (!isTyped) return deal(filledForm());
  dealing.cancel();
  section.ariaBusy = "true";
  showStep();
  dealSoon();
}

function dealAgain() {
  form.elements.seed.value = "";
  settle(form.elements.seed);
  dealDraft();
}

// The board is one of those on the screen, whatever the form has come to say.
function drop(number) {
  if (isRefused) {
    setFields(shown);
    draftNotes = null;
  }
  form.elements.drop.value = `${form.elements.drop.value} ${number}`.trim();
  dealDraft();
}

function changeNotes(notes, isTyped) {
  steps.record({ ...steps.current(), ...notes }, isTyped);
  followNotes();
}

function followNotes() {
  showNotes(steps.notesOf(steps.current()));
  showCommand(setOnScreen());
  showStep();
}

const setOnScreen = () => ({ ...shown, ...byBoard(steps.notesOf(steps.current())) });

function withSet(action) {
  if (section.ariaBusy === "true") waiting = action;
  else action(setOnScreen());
}

function deal(fields, { isTyped = false } = {}) {
  const telling = tellingIn(trouble, () => deal(fields));
  const dealt = { boards: [], hasBox: false };
  const finish = () => {
    section.ariaBusy = "false";
    showStep();
    if (!isRefused) waiting?.(setOnScreen());
    waiting = null;
  };
  dealSoon.cancel();
  trouble.replaceChildren();
  section.ariaBusy = "true";
  showStep();
  dealing.run(fields, [], {
    remark: telling.remark,
    box(state) {
      dealt.hasBox = true;
      showBox(state);
    },
    cases: showCases,
    board: (board) => dealt.boards.push(board),
    set(set) {
      accept(fields, { ...dealt, ...set }, isTyped);
      finish();
    },
    refusal(refusal) {
      isRefused = true;
      clearMistakes();
      if (!dealt.hasBox && !refusal.canRetry) showBox(null);
      const isMarked = showMistake(refusal);
      if (!isMarked) telling.refusal(refusal);
      if (!shown) sayOdds("No deal yet", isMarked ? "Mend what is marked in red." : "The message by the table says why.");
      finish();
    },
  });
}

function accept(fields, { boards, sample, command }, isTyped) {
  showBoards(boards);
  const notes = byDeal(draftNotes ?? steps.notesOf(steps.current()));
  if (isDraft) steps.record({ ...fields, ...notes }, isTyped);
  else steps.amend({ ...fields, ...notes });
  isDraft = isRefused = false;
  draftNotes = null;
  shown = fields;
  clearMistakes();
  forgetDownloads();
  showSample(sample);
  showDealtCounts(boards);
  form.elements.count.placeholder = boards.length;
  find("#dealt").textContent = counted(boards.length, "board");
  showNotes(notes);
  showCommand(setOnScreen(), command);
  reckon();
}

function showStep() {
  const address = `#deal?${new URLSearchParams({ ...steps.current(), pbnkit: version })}`;
  // Not `disabled`, which would throw the keyboard off the button at the last step.
  find("#undo").ariaDisabled = String(!canTravel(-1));
  find("#redo").ariaDisabled = String(!canTravel(1));
  find("#why").hidden = !(isRefused && shown);
  find("#standing").hidden = isRefused;
  find("nav a").hash = address;
  if (!section.hidden && location.hash !== address) history.replaceState(null, "", address);
}

function reckon() {
  const asked = Object.fromEntries(Object.entries(shown).filter(([name]) => !NOT_IN_THE_ODDS.test(name)));
  if (reckoned && steps.isSame(asked, reckoned)) return;
  reckoned = asked;
  find("#odds").classList.add("stale");
  reckoning.run(asked, [], {
    odds: showOdds,
    refusal({ message }) {
      reckoned = null;
      sayOdds("No odds", message);
    },
  });
}

function openFile(kind) {
  const picker = find("#opener");
  picker.onchange = () => {
    opening.run({}, [...picker.files], {
      refusal(refusal) {
        trouble.replaceChildren();
        tellingIn(trouble, () => openFile(kind)).refusal(refusal);
        trouble.focus();
      },
      text: (file) => useOwnFile(kind, file),
      saved({ name, fields }) {
        visit(fields);
        say(trouble, "done", `${name} is open, with the boards that were saved.`, button("Deal fresh boards", dealAgain));
        trouble.focus();
      },
    });
    picker.value = "";
  };
  picker.click();
}

function showPhrases(phrases) {
  const entries = phrases.map(([examples, meaning]) => [
    make("dt", examples.map((example) => make("code", example))),
    make("dd", meaning),
  ]);
  const lead = make("p", "Type these at any seat. Join them with commas, “or” and “not”.");
  openDialog("Words you can use", make("div.phrases", lead, make("dl", entries)));
}
