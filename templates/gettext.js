
// A build adds this to each script that has a phrase, once it has put those into the site's language.
function gettext(text, values) {
  return text.replace(/%%|%\((\w+)\)s/g, (_, name) => (name ? values[name] : "%"));
}

// `choices` has a digit for each count below 200, which says what form that count takes.
function ngettext(forms, choices, num) {
  return gettext(forms[choices[num < 200 ? num : 100 + (num % 100)]], { num });
}
