"""The desk in this process, and a browser's tab with no script, which fills and sends the forms that a page has."""

import re
from datetime import date
from html import unescape
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict

from generator.desk.access import Access
from generator.desk.routes import Desk
from generator.foreground import Foreground
from generator.serving.app import create_app
from generator.serving.screen import Screen
from tests.table import day

HOST = "http://127.0.0.1:8000"


class Form:
    def __init__(self, tab, address):
        self.tab = tab
        self.address = address
        self.values = MultiDict()
        self.names = set()
        self.choices = MultiDict()
        self.buttons = {}
        self.text = ""

    def filled(self, typed):
        values = self.values.copy()
        for key, value in typed.items():
            name = key.replace("__", ".")
            assert name in self.names, f"there is no control {name}"
            values.setlist(name, value if isinstance(value, list) else [str(value)])
        return values

    def send(self, button=None, /, **typed):
        """`button` is the words on one, or else its value. Without one, it is as if Enter were pressed."""
        values = self.filled(typed)
        if button:
            values.update(self.buttons[button])
        return self.tab.shown(self.tab.client.post(self.address, data=values, base_url=HOST, follow_redirects=True))

    def preview(self, **typed):
        values = self.filled(typed)
        values["preview"] = "live"
        return words_of(self.tab.client.post(self.address, data=values, base_url=HOST).text)


class _Forms(HTMLParser):
    def __init__(self, tab):
        super().__init__()
        self.tab = tab
        self.found = []
        self.form = self.select = self.textarea = self.button = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "form":
            self.form = Form(self.tab, given.get("action") or self.tab.address)
            self.form.text = given.get("aria-label", "")
            self.found.append(self.form)
        elif not self.form:
            return
        elif tag == "button":
            self.button = {name: given["value"]} if name else {}
            self.form.buttons[given.get("value")] = self.button
        elif tag == "option" and self.select:
            self.form.choices.add(self.select, given["value"])
            if "selected" in given:
                self.form.values[self.select] = given["value"]
        elif tag == "datalist":
            self.select = given["id"].split("-")[1]
        elif tag in ("input", "select", "textarea"):
            self.form.names.add(name)
            self.select = name if tag == "select" else None
            self.textarea = name if tag == "textarea" else None
            is_a_tick = given.get("type") in ("checkbox", "radio")
            if is_a_tick:
                self.form.choices.add(name, given["value"])
            if "checked" in given or not is_a_tick:
                self.form.values.add(name, given.get("value", ""))

    def handle_data(self, text):
        if not self.form:
            return
        self.form.text += f" {text}"
        if self.textarea:
            self.form.values[self.textarea] = text.removeprefix("\n").replace("\n", "\r\n")
        elif self.button is not None:
            self.form.buttons.setdefault(text.strip(), self.button)

    def handle_endtag(self, tag):
        self.textarea = self.button = None
        if tag == "form":
            self.form = None


def words_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?(?:code|b|i|small)>", "", html))).split())


class Tab:
    def __init__(self, client, access):
        self.client = client
        self.access = access

    def another(self):
        return Tab(self.client, self.access)

    def go(self, page=""):
        return self.shown(self.client.get(page if page.startswith("/") else f"/.desk/{page}", base_url=HOST))

    def reload(self):
        return self.go(self.address)

    def shown(self, response):
        self.status = response.status_code
        self.address = response.request.full_path
        self.html = response.text
        self.words = words_of(self.html)
        parser = _Forms(self)
        parser.feed(self.html)
        self.forms = parser.found
        return self

    def form(self, words):
        """The first that has these words, or this id."""
        found = [it for it in self.forms if it.values.get("form") == words]
        found += [it for it in self.forms if words in " ".join(it.text.split())]
        assert found, f"no form has {words!r} in: {self.words}"
        return found[0]

    def blow(self, who, number, button=None, **more):
        return self.go("fight").form(f"blow {who}").send(button, number=number, **more)

    def event(self, verb, button=None, **typed):
        return self.go(f"events/{verb}").form(f"event {verb}").send(button, **typed)

    def answer(self, button=None, **typed):
        return self.forms[0].send(button, **typed)

    def mistake_at(self, name):
        found = re.search(rf'<p class="mistake" id="_\w+-{re.escape(name)}-mistake">(.*?)</p>', self.html, re.S)
        assert found, self.words
        return words_of(found[1])


def stranger_at(table, *, hosts=("127.0.0.1",), runs_by_the_clock=False):
    access = Access(list(hosts), 8000)
    app = create_app(Screen(), dm=False)
    app.testing = True
    today = None if runs_by_the_clock else date.fromisoformat(day(table.today))
    Desk(table.root, today, access, Foreground(), lambda: None).add_to(app)
    return Tab(app.test_client(), access)


def desk_of(table, **options):
    tab = stranger_at(table, **options)
    return tab.go(f"?key={tab.access.key}").go()


def entry(table, n=None):
    path = table.root / f"content/sessions/{day(table.today if n is None else n)}.md"
    return path.read_bytes().decode() if path.exists() else ""


def events(table, n=None):
    return re.findall(r"(?m)^ *- (.*?)\r?$", entry(table, n))
