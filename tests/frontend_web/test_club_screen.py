"""A first meeting, in browsers."""

import time

import pytest

from creator_store import sign_in

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow


@pytest.fixture
def device():
    return {"viewport": {"width": 360, "height": 640}}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_teacher_enrols_a_class_that_shares_a_computer(visit, make_app, browser, findings):
    site = (page := visit(app := make_app())).url
    page.goto(f"{site}welcome#{sign_in.new_owners_link(app.site.store.database, time.time())}")
    page.get_by_role("link", name="Club", exact=True).click()
    page.fill("#names", "Ann\nBob\nann")
    press(page, "Add to the roster")
    expect(page.locator("#names-note")).to_contain_text("Line 3")
    assert page.evaluate("[names.selectionStart, names.selectionEnd]") == [8, 11]
    saved = "Surname;First name\r\nLee;Zoë\r\n<b>Ray;Bob".encode("cp1252")
    page.set_input_files("#file", {"name": "7B.csv", "mimeType": "text/csv", "buffer": saved})
    expect(page.locator("#names")).to_have_value("Surname;First name\nLee;Zoë\n<b>Ray;Bob")
    page.route("**/club/roster", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Add to the roster")
    expect(page.locator("#names-note")).to_contain_text("nobody is added twice")
    press(page, "Add to the roster")
    expect(page.locator("#cards h3")).to_have_text(["Zoë Lee", "Bob <b>Ray"])
    press(page, "Close it to all but the roster")
    press(page, "Close it")
    expect(page.locator("#access")).to_contain_text("Only you")
    press(page, "Bob <b>Ray")
    press(page, "Short code")
    expect(page.locator("#short-cards li")).to_be_in_viewport()
    bobs, zoes, _ = page.locator(".cards .code").all_text_contents()
    page.evaluate("() => { window.print = () => {}; }")
    page.click("#short-print")
    page.emulate_media(media="print")
    expect(page.locator(".cards .code:visible")).to_have_text([bobs])
    page.emulate_media(media="screen")
    assert findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    with browser.new_context(viewport=page.viewport_size) as shared:
        (pupil := shared.new_page()).goto(site)
        expect(pupil.get_by_text("closed to all but its club")).to_be_visible()
        expect(pupil.locator("#code")).to_be_focused()
        pupil.keyboard.type(f"{bobs[1:]}\n")
        expect(pupil.locator("#code-note")).to_contain_text("that has 7")
        assert findings(pupil) == []
        pupil.fill("#code", bobs.lower())
        pupil.keyboard.press("Enter")
        expect(pupil.locator("#playing-as")).to_contain_text("Bob")
        pupil.goto(f"{site}welcome#{zoes}")
        expect(pupil.locator("#confirming-text")).to_contain_text("This signs Bob <b>Ray out")
        pupil.keyboard.press("Enter")
        expect(pupil.locator("#playing-as")).to_contain_text("Zoë")
        pupil.click("#play")
        pupil.wait_for_url("**/match/*")

        press(page, "Zoë Lee")
        expect(page.locator("#matches li")).to_contain_text("Not finished")
        assert findings(page) == []
        page.fill("#new-name", "Zoë L")
        press(page, "Save")
        expect(page.locator("#players")).to_contain_text("Zoë L0/")
        pupil.goto(f"{site}profile")
        expect(pupil.get_by_text("The owner has locked your name")).to_be_visible()
        expect(pupil.get_by_text("owner sees your lessons")).to_be_visible()
        press(pupil, "Make a new recovery code")
        press(pupil, "Keep my code")
        assert pupil.request.post(f"{site}api/v1/profile/preview", data={"code": zoes}).ok

    press(page, "Zoë L")
    press(page, "Remove")
    expect(page.locator("#question-text")).to_contain_text("these: 1 match,")
    page.click("#question-yes")
    expect(page.locator("#players button")).to_have_text(["Bob <b>Ray"])
