// The site is built once and read for days, so the reader's clock says how far off each date is.
function howFarOff(days) {
  if (days === 0) return gettext("today");
  if (days === 1) return gettext("tomorrow");
  if (days === -1) return gettext("yesterday");
  if (days > 0) return ngettext("in %(num)s day", "in %(num)s days", days);
  return ngettext("%(num)s day ago", "%(num)s days ago", -days);
}

function tellDates() {
  const now = new Date();
  // Both dates as UTC midnights: no time zone or change of clocks can put them a day apart.
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  for (const time of document.querySelectorAll("time[data-relative]")) {
    const days = Math.round((Date.parse(time.dateTime) - today) / 864e5);
    // A break puts off the day from which a roll is overdue.
    const overdue = days < 0 && time.dataset.relative === "due" && !(today < Date.parse(time.dataset.overdue));
    const note = time.querySelector(".relative") ?? time.appendChild(document.createElement("span"));
    note.className = overdue ? "relative overdue" : "relative";
    note.textContent = overdue ? " · " + gettext("overdue") : ", " + howFarOff(days);
  }
}
tellDates();
// A phone keeps a tab open overnight.
document.addEventListener("visibilitychange", tellDates);
