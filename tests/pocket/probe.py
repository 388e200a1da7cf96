"""Asks the engine through its transport, on a page that has no screens."""

import base64
import json
from pathlib import Path
from uuid import uuid4

from companion.pocket.build import write_site

PATIENCE_MS = 120_000
SEATS = {"seats": [{"name": name} for name in ("Ada", "Lev", "Gio")]}
_ASK = """async ([table, action, body, file, language]) => {
  if (file) body = await (await fetch(`data:;base64,${file}`)).blob();
  const transport = pocket.pocketTransport(language);
  return JSON.stringify(await transport.ask(table, action, body ?? undefined));
}"""


def probe_site(site, out):
    """The built site with the probe as its page, and few cards."""
    (folder,) = site.glob("app-*")
    found = (path for path in folder.rglob("*") if path.is_file())
    app = {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
    spare = ("cards/", "icons/", "fonts/")
    app = {name: app[name] for name in app if not name.startswith(spare) or "A01" in name}
    extras = {name: (site / name).read_bytes() for name in ("all-icons.json", "box/en/a4/mat.pdf")}
    page = Path(__file__).with_name("probe.html").read_text("utf-8")
    write_site(out, page, app, extras)
    return out


class Probe:
    """Opens the probe's page at `url` or, given none, takes a page that has `window.pocket`."""

    def __init__(self, page, url=None):
        self.page = page
        if url:
            page.set_default_timeout(PATIENCE_MS)
            page.goto(url)
        self.until("true")

    def until(self, condition):
        self.page.wait_for_function(f"window.pocket && ({condition})", polling=20)

    @property
    def status(self):
        return self.page.evaluate("pocket.status")

    def ask(self, table, action, body=None, language="en"):
        file = base64.b64encode(body).decode() if isinstance(body, bytes) else None
        asked = [table, action, None if file else body, file, language]
        return json.loads(self.page.evaluate(_ASK, asked))

    def exported(self, table):
        return base64.b64decode(self.ok(table, "export")["base64"]).decode()

    def ok(self, table, action, body=None, language="en"):
        answer = self.ask(table, action, body, language)
        assert answer.pop("code") == 200, answer
        return answer

    def view(self, table):
        return self.ok(table, "")["view"]

    def new_table(self):
        return self.ok("", "tables", SEATS)["id"]

    def tables(self):
        return [each["id"] for each in self.ok("", "library")["tables"]]

    def add(self, export):
        """Import a table, and return its id here."""
        return self.ok("", "import", export.encode())["id"]

    def hit(self, table, seat=0, delta=-1, tap=None):
        command = {"type": "change_hp", "seat": seat, "delta": delta}
        sent = {"id": tap or uuid4().hex, "device": "probe", "seen": 0, "command": command}
        return self.ask(table, "commands", sent)
