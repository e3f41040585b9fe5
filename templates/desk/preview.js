// Says what a form would do, while it is being filled.
const PAUSE = 300;
let timer;
let asking;

export function stopPreview() {
  clearTimeout(timer);
  asking?.abort();
}

export function showWhatItWouldDo(form, control) {
  stopPreview();
  const answer = form.querySelector(".answer");
  answer.replaceChildren();
  // On a phone, the end of a long form is out of sight.
  control.closest("form > .fields > .group")?.after(answer);
  if (hasSomethingTyped(form)) timer = setTimeout(() => ask(form, answer), PAUSE);
}

function hasSomethingTyped(form) {
  const boxes = [...form.querySelectorAll("input:not([type=hidden], [type=checkbox], [type=radio])")];
  return boxes.some((box) => box.value.trim()) || !boxes.length;
}

async function ask(form, answer) {
  asking = new AbortController();
  const body = new URLSearchParams(new FormData(form));
  body.set("preview", "live");
  try {
    const response = await fetch(form.action, { method: "POST", body, signal: asking.signal });
    if (response.ok) answer.innerHTML = (await response.text()).trim();
  } catch {
    // A newer key has been pressed, or the desk has stopped, which sending the form will show.
  }
}
