// The desk works without this. With it, a form is sent without leaving the page, so no key is lost between two hits,
// and what is typed into the other forms stays.
import { showWhatItWouldDo, stopPreview } from "./preview.js";
import { isEdited, isUnsaved, noteEdit, putBack, putBackSent, takeEdits, forgetEdits } from "./typed.js";

const LOOK_AGAIN = 4000;
const DOUBLE_TAP = 500;
const waiting = [];
let isSending = false;
let lastTap = { what: "", at: 0 };

const postForms = () => [...document.querySelectorAll("form[method=post]")];

function enhance() {
  for (const button of document.querySelectorAll("[data-without-script]")) button.hidden = true;
  for (const button of document.querySelectorAll("[data-copies]")) button.hidden = false;
}

// Gives whether the form that was sent has been logged.
async function show(address, body) {
  const headers = { "X-Desk-Token": document.body.dataset.token };
  const response = await fetch(address, { method: body ? "POST" : "GET", body, headers });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.body.dataset.state) throw new Error(page.querySelector("p")?.textContent ?? response.statusText);
  const typing = document.activeElement;
  const isTyping = typing.form && isEdited(typing.form);
  takeEdits(postForms());
  for (const part of ["main", "body > footer"]) document.querySelector(part).replaceWith(page.querySelector(part));
  document.title = page.title;
  document.body.dataset.seen = page.body.dataset.seen;
  document.body.dataset.state = page.body.dataset.state;
  enhance();
  const isAsking = Boolean(document.querySelector("[name=answering]"));
  if (!isAsking) putBack();
  const same = isTyping && !isAsking && document.getElementById(typing.form.id)?.elements[typing.name];
  (same?.focus ? same : document.querySelector("[autofocus]"))?.focus();
  history.replaceState(null, "", response.url);
  return "done" in page.body.dataset;
}

async function sendAll() {
  isSending = true;
  let sent;
  try {
    while ((sent = waiting.shift())) {
      // The hit before this one has changed the log, as its sender knew that it would.
      const form = document.getElementById(sent.id);
      if (!form) break;
      for (const name of ["once", "seen"]) sent.body.set(name, form.elements[name].value);
      const isDone = await show(sent.address, sent.body);
      sent = undefined;
      if (!isDone) break;
    }
  } catch (error) {
    const form = document.getElementById(sent.id);
    form.inert = false;
    const why = error instanceof TypeError ? "The desk didn't answer. Is it still running?" : error.message;
    tell(form, `${why} What you typed is still here.`);
  }
  for (const unsent of [sent, ...waiting.splice(0)].filter(Boolean)) putBackSent(unsent.id, unsent.body);
  isSending = false;
}

function tell(form, words) {
  const line = Object.assign(document.createElement("p"), { className: "mistake", textContent: words });
  (form.querySelector(".answer") ?? form.appendChild(document.createElement("div"))).replaceChildren(line);
}

// The page can come back between the two taps, and the second would then be a new form's.
function isSecondTap(form, submitter) {
  const typed = [...form.querySelectorAll("input:not([type=hidden]), textarea")].some((box) => box.value !== box.defaultValue);
  const what = `${form.id} ${submitter?.value}`;
  const isRepeat = what === lastTap.what && !typed && performance.now() - lastTap.at < DOUBLE_TAP;
  lastTap = { what, at: performance.now() };
  return isRepeat && !form.querySelector(":checked:is([type=radio], [type=checkbox])");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (isSecondTap(form, event.submitter)) return;
  stopPreview();
  waiting.push({ id: form.id, address: form.action, body: new URLSearchParams(new FormData(form, event.submitter)) });
  forgetEdits(form);
  if (form.matches(".blow")) {
    form.elements.number.value = "";
    for (const flag of form.querySelectorAll("[type=checkbox]")) flag.checked = false;
  } else {
    form.inert = true;
  }
  if (!isSending) sendAll();
});

document.addEventListener("input", (event) => {
  const form = event.target.form;
  if (form?.method !== "post") return;
  noteEdit(form);
  if ("live" in form.dataset) showWhatItWouldDo(form, event.target);
});

document.addEventListener("click", async (event) => {
  const target = event.target.closest("button, a");
  if (target?.matches("button") && event.detail > 1) {
    event.preventDefault();
  } else if (target?.matches("[data-cancels]")) {
    event.preventDefault();
    forgetEdits(target.closest("form"));
    show(target.href).catch(() => location.assign(target.href));
  } else if (target?.matches("[data-copies]")) {
    const box = document.getElementById(target.dataset.copies);
    box.select();
    // A page that is served over a home network has no clipboard object.
    if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
    else document.execCommand("copy");
    target.nextElementSibling.textContent = "Copied.";
  }
});

async function followTheFiles() {
  const isIdle = () => !(document.hidden || isSending || postForms().some(isUnsaved));
  if (!isIdle()) return;
  const { state, token, seen } = document.body.dataset;
  try {
    const response = await fetch(state, { method: "POST", body: new URLSearchParams({ token }) });
    const isOutdated = response.ok && (await response.text()) !== seen && seen === document.body.dataset.seen;
    if (isOutdated && isIdle()) location.reload();
  } catch {
    // The desk has stopped, which sending a form will show.
  }
}

enhance();
addEventListener("beforeunload", (event) => {
  if (postForms().some((form) => form.matches(".story") && isUnsaved(form))) event.preventDefault();
});
addEventListener("pageshow", (event) => event.persisted && followTheFiles());
document.addEventListener("visibilitychange", followTheFiles);
setInterval(followTheFiles, LOOK_AGAIN);
