"""The manual's links lead somewhere, its names exist, and its examples do what it says."""

import re
import shlex
from ast import literal_eval

import pytest

from companion.cli.main import main
from tests.serving import ROOT

DOCS = ROOT / "docs"
README, GUIDES = ROOT / "README.md", [DOCS / f"{n}.md" for n in ("referee", "player", "maker")]
PAGES = {
    page: page.read_text("utf-8")
    for page in (README, ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md")))
}
UNTRANSLATED = {"−", "+", "⇄", "My box", "Standard Issue", "Starter"}
EXAMPLES = re.findall(r"```console\n\$ frontline (.*?)\n(.*?)```", "".join(PAGES.values()), re.S)


def links(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", PAGES[page]):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page].lower(), re.M)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def source_file(path):
    return ROOT / path if (ROOT / path).exists() else ROOT / "companion" / path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {target for target, _ in links(README)} == {README}


def test_every_picture_is_shown():
    assert set((DOCS / "images").iterdir()) <= {target for p in PAGES for target, _ in links(p)}


def test_the_source_files_that_the_manual_names_exist():
    folders = {each.name for top in (ROOT, ROOT / "companion") for each in top.iterdir()}
    named = re.findall(r"`(?:python )?(([\w.]+)/[\w./-]*)[` ]", "".join(PAGES.values()))
    paths = [path for path, folder in named if folder in folders]
    assert len(paths) > 40
    assert [path for path in paths if not source_file(path).exists()] == []


def test_the_architecture_names_each_function_in_its_own_file():
    found = re.findall(
        r"`(#?\w+)`(?:\s+and\s+`(\w+)`)?\s+in\s+`([\w/]+\.(?:py|js))`",
        PAGES[DOCS / "architecture.md"],
    )
    assert len(found) > 20
    for *names, path in found:
        source = source_file(path).read_text("utf-8")
        for name in filter(None, names):
            defined = rf"(def|class|function|const) {name}\b|^{name} =|^  {name}\("
            assert re.search(defined, source, re.M), f"{path} does not define {name}"


@pytest.mark.parametrize("guide", GUIDES, ids=lambda page: page.name)
def test_a_guide_calls_controls_by_their_names_on_screen(guide):
    """The catalogue has every text of the screens. Bold that is a sentence is not a control."""
    catalogue = (ROOT / "companion/locale/it.po").read_text("utf-8")
    texts = re.findall(r'^msgid(?:_plural)? (".+")$', catalogue, re.M)
    on_screen = {literal_eval(text) for text in texts} | UNTRANSLATED
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(PAGES[guide].split()))
    named = {name for each in bold if not each.endswith(".") for name in each.split(" → ")}
    assert {n.replace("Ada", "{name}").replace("4", "{n}") for n in named} - on_screen == set()


def test_each_shell_command_has_a_twin_for_windows_powershell():
    posix, windows = (
        re.findall(f"```{shell}\n(.*?)```", PAGES[README], re.S) for shell in ("sh", "powershell")
    )
    assert windows == [
        command.replace(" &&", ";").replace("python3", "py").replace("/bin/", "\\Scripts\\")
        for command in posix
    ]


@pytest.mark.parametrize(("arguments", "output"), EXAMPLES, ids=[each[0] for each in EXAMPLES])
def test_examples(arguments, output, capsys):
    assert main(shlex.split(arguments)) == 0
    assert capsys.readouterr().out == output
