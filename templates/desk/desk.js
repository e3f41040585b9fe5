// The desk works without this. It adds previews as you type, and guards what is typed and not yet sent.
const PAUSE = 300;
const LOOK_AGAIN = 4000;
const CARRIED = `bloodied-desk ${location.pathname}`;
const forms = [...document.querySelectorAll("form[method=post]")];
const edited = new Set();
let isLeaving = false;

function showWhatItWouldDo(form) {
  const answer = form.querySelector(".answer");
  let timer;
  let asking;
  const stop = () => {
    clearTimeout(timer);
    asking?.abort();
  };
  const ask = async () => {
    asking = new AbortController();
    const body = new URLSearchParams(new FormData(form));
    body.set("preview", "live");
    try {
      const response = await fetch(form.action, { method: "POST", body, signal: asking.signal });
      if (response.ok) answer.innerHTML = (await response.text()).trim();
    } catch {
      // A newer key has been pressed, or the desk has stopped, which sending the form will show.
    }
  };
  form.addEventListener("input", (event) => {
    stop();
    answer.replaceChildren();
    // On a phone, the end of a long form is out of sight.
    const check = event.target.closest("form > .fields > .group");
    if (check) check.after(answer);
    if (hasSomethingTyped(form)) timer = setTimeout(ask, PAUSE);
  });
  form.addEventListener("submit", stop);
  for (const button of form.querySelectorAll("[data-without-script]")) button.hidden = true;
}

function hasSomethingTyped(form) {
  const boxes = [...form.querySelectorAll("input:not([type=hidden], [type=checkbox], [type=radio])")];
  return boxes.some((box) => box.value.trim()) || form.querySelector("[type=radio]:checked") || !boxes.length;
}

// What is typed into the other forms of a page would go when one is sent, so it is carried to the next page.
function carryOthers(sent) {
  const others = forms.filter((form) => form !== sent && isUnsaved(form));
  sessionStorage.setItem(CARRIED, JSON.stringify(others.map((form) => [form.id, [...new FormData(form)]])));
}

function putBack() {
  const carried = JSON.parse(sessionStorage.getItem(CARRIED) ?? "[]");
  sessionStorage.removeItem(CARRIED);
  for (const [id, pairs] of carried) {
    const form = document.getElementById(id);
    if (!form) continue;
    const values = new URLSearchParams(pairs);
    for (const control of form.querySelectorAll("input, select, textarea")) {
      // `was.` says what the file held when the typing began, and so goes with it.
      const isTyped = control.type !== "hidden" || control.name.startsWith("was.");
      if (["checkbox", "radio"].includes(control.type)) control.checked = values.getAll(control.name).includes(control.value);
      else if (isTyped && values.has(control.name)) control.value = values.get(control.name);
    }
    edited.add(form);
  }
}

function isUnsaved(form) {
  return edited.has(form) || "unsaved" in form.dataset;
}

async function followTheFiles() {
  if (document.hidden || isLeaving || forms.some(isUnsaved)) return;
  const { state, token, seen } = document.body.dataset;
  try {
    const response = await fetch(state, { method: "POST", body: new URLSearchParams({ token }) });
    const isOutdated = response.ok && (await response.text()) !== seen;
    if (isOutdated && !isLeaving && !forms.some(isUnsaved)) location.reload();
  } catch {
    // The desk has stopped.
  }
}

function offerToCopy(button) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const box = document.getElementById(button.dataset.copies);
    box.select();
    // A page that is served over a home network has no clipboard object.
    if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
    else document.execCommand("copy");
    button.nextElementSibling.textContent = "Copied.";
  });
}

for (const form of forms) {
  form.addEventListener("input", () => edited.add(form));
  form.addEventListener("submit", () => {
    isLeaving = true;
    carryOthers(form);
  });
  if ("live" in form.dataset) showWhatItWouldDo(form);
}
document.querySelectorAll("[data-copies]").forEach(offerToCopy);
putBack();
addEventListener("beforeunload", (event) => {
  if (!isLeaving && forms.some((form) => form.matches(".story") && isUnsaved(form))) event.preventDefault();
});
addEventListener("pageshow", (event) => {
  isLeaving = false;
  if (event.persisted) followTheFiles();
});
document.addEventListener("visibilitychange", followTheFiles);
setInterval(followTheFiles, LOOK_AGAIN);
