"""The club's players by touch: recording a result, and the questions of set-up and the board."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.service.players.club import begin, games_and_wins, played, send


def test_a_result_is_tapped_in_and_namesakes_are_told_apart(own_server, new_page):
    page = new_page(base_url=own_server.url)

    def tap(name, role="button"):
        page.get_by_role(role, name=name, exact=True).tap()

    played("Anna", "Bruno", "Carla")
    page.goto("/board?page=standings")
    tap("Record a result", "link")
    for name in ("Carla", "Anna", "Bruno"):
        tap(name)
    expect(page.locator(".finishing-order > li")).to_have_count(3)
    tap("Save the result")
    expect(page.get_by_text("The result is saved.")).to_be_visible()
    assert games_and_wins() == {"Anna": (2, 1), "Carla": (2, 1), "Bruno": (2, 0)}
    assert Axe().run(page, ".page").violations_count == 0

    first = begin("Anna", "Dario")
    page.goto("/board?new=1")
    for name in ("Anna", "Bruno", "Another Anna", "Start the game"):
        tap(name)
    expect(page.get_by_role("button", name="Anna: lose 1 HP")).to_be_visible()

    page.goto(f"/board?table={first}")
    expect(page.get_by_role("button", name="Dario: lose 1 HP")).to_be_visible()
    send(first, type="join", name="Bruno")
    question = page.get_by_role("group", name="Which Bruno is this?")
    question.get_by_role("button", name="Bruno, who is in a game with Anna").tap()
    expect(question).to_have_count(0)
    page.goto("/board?page=standings")
    players = page.get_by_role("region", name="Players").get_by_role("link")
    expect(players).to_have_text(["Anna", "Anna (2)", "Bruno", "Carla", "Dario"])
