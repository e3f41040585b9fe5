// The site is built once and read for days, so the reader's clock says how far off each date is.
function tellDates() {
  const now = new Date();
  // Both dates as UTC midnights: no time zone or change of clocks can put them a day apart.
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  for (const time of document.querySelectorAll("time[data-relative]")) {
    const days = Math.round((Date.parse(time.dateTime) - today) / 864e5);
    // A break puts off the day from which a roll is overdue.
    const overdue = days < 0 && time.dataset.relative === "due" && !(today < Date.parse(time.dataset.overdue));
    const words = { "-1": "yesterday", 0: "today", 1: "tomorrow" }[days] ?? (days > 0 ? `in ${days} days` : `${-days} days ago`);
    const note = time.querySelector(".relative") ?? time.appendChild(document.createElement("span"));
    note.className = overdue ? "relative overdue" : "relative";
    note.textContent = overdue ? " · overdue" : `, ${words}`;
  }
}
tellDates();
// A phone keeps a tab open overnight.
document.addEventListener("visibilitychange", tellDates);
