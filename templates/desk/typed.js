// What is typed and not yet sent, kept while the page is drawn again.
const edited = new WeakSet();
const held = new Map(); // By a form's id, what to call it and what it held.

export const noteEdit = (form) => edited.add(form);
export const forgetEdits = (form) => edited.delete(form);
export const isEdited = (form) => edited.has(form);
export const isUnsaved = (form) => edited.has(form) || "unsaved" in form.dataset;

export function takeEdits(forms) {
  for (const form of forms.filter(isEdited)) {
    held.set(form.id, { name: form.ariaLabel ?? "A form", values: new URLSearchParams(new FormData(form)), words: wordsIn(form) });
  }
}

export function putBack() {
  for (const [id, { name, values, words }] of held) {
    const form = document.getElementById(id);
    if (form && !("unsaved" in form.dataset)) fill(form, values);
    else if (words) list(name, words);
  }
  held.clear();
}

// For one that was sent, and that the desk never took.
export function putBackSent(id, values) {
  const form = document.getElementById(id);
  const isFree = form && !isEdited(form) && !("unsaved" in form.dataset && form.elements.number?.value);
  if (isFree) fill(form, values);
  else list(values.get("near") ?? "A form", values.get("number") ?? "all that it held");
}

function fill(form, values) {
  for (const control of form.querySelectorAll("input, select, textarea")) {
    // `was.` says what the file held when the typing began, and so goes with it.
    const isTyped = control.type !== "hidden" || control.name.startsWith("was.");
    if (["checkbox", "radio"].includes(control.type)) control.checked = values.getAll(control.name).includes(control.value);
    else if (isTyped && values.has(control.name)) control.value = values.get(control.name);
  }
  noteEdit(form);
}

function wordsIn(form) {
  const boxes = [...form.querySelectorAll("input[type=text], input:not([type]), textarea")];
  return boxes.map((box) => box.value.trim()).filter(Boolean).join(", ");
}

function list(name, words) {
  const notice = Object.assign(document.createElement("p"), { className: "said wrong", role: "alert" });
  notice.textContent = `${name}: this was typed, and not logged: ${words}`;
  document.querySelector("main").prepend(notice);
}
