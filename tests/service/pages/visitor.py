"""Uses the pages through their routes as board/pages/view.js does, with no browser."""

import json
from urllib.parse import parse_qsl

from bs4 import BeautifulSoup
from starlette.testclient import TestClient

from companion.server.routes import Api


def words(element):
    return " ".join(element.get_text().split())


def _name(control):
    return control.get("aria-label") or words(control)


class Visitor:
    """By default it is at the laptop itself. `told` is what the last post said."""

    def __init__(self, address, lang="en", client=None):
        self.client = client or TestClient(Api(), "http://localhost", client=("127.0.0.1", 50000))
        self.lang, self.told = lang, ""
        self.go(address)

    def go(self, address):
        """An address of the board or of set-up is only noted."""
        path, _, query = address[1:].partition("?")
        self.address, self.page, self.query = address, path or "home", dict(parse_qsl(query))
        return self.change() if path or not query else self

    def change(self, **changes):
        wanted = {name: value for name, value in (self.query | changes).items() if value != ""}
        game = f"/tables/{wanted['table']}" if "table" in wanted else ""
        params = {name: value for name, value in wanted.items() if name != "table"}
        answer = self.client.get(
            f"/api{game}/pages/{self.page}", params=params | {"lang": self.lang}
        )
        assert answer.status_code == 200, answer.text
        own = answer.json()["query"]
        lasting = {name: value for name, value in wanted.items() if name == "table"}
        self.query = wanted if own is None else {k: v for k, v in (lasting | own).items() if v}
        self.html = BeautifulSoup(answer.json()["html"], "html.parser")
        return self

    @property
    def text(self):
        return words(self.html)

    def all(self, selector):
        return [_name(element) for element in self.html.select(selector)]

    def control(self, name, within=None):
        """The one whose name is this, or else starts with it, in the group of that label."""
        root = self.html.find(attrs={"aria-label": within}) if within else self.html
        controls = root.select("a, button")
        found = [each for each in controls if _name(each) == name]
        (control,) = found or [each for each in controls if _name(each).startswith(name)]
        return control

    def tap(self, name, within=None):
        control = self.control(name, within)
        assert not control.has_attr("disabled")
        if control.name == "a":
            return self.go(control["href"])
        if control.has_attr("data-post"):
            return self._post(control, json.loads(control["data-body"]))
        return self.change(**dict(parse_qsl(control["data-query"], keep_blank_values=True)))

    def submit(self, button, **typed):
        form = self.control(button).find_parent("form")
        fields = {each["name"]: each.get("value", "") for each in form.select("input")}
        fields |= {each["name"]: each.get_text() for each in form.select("textarea")}
        for each in form.select("select"):
            fields[each["name"]] = (each.find(selected=True) or each.option)["value"]
        assert set(typed) <= set(fields)
        fields |= typed
        return self._post(form, fields) if form.has_attr("data-post") else self.change(**fields)

    def download(self, name, within=None):
        answer = self.client.get(self.control(name, within)["href"])
        assert answer.status_code == 200, answer.text
        return answer.content

    def _post(self, control, body):
        answer = self.client.post(f"/api/{control['data-post']}?lang={self.lang}", json=body)
        said = answer.json()
        if answer.status_code != 200:
            self.told = said["notice"]
            return self
        self.told = control.get("data-told") or " ".join(said.get("told", []))
        if then := control.get("data-then"):
            return self.go(then.replace("{id}", said.get("id", "")))
        query = control.get("data-query", "").replace("{id}", said.get("id") or "")
        return self.change(**dict(parse_qsl(query, keep_blank_values=True)))
