"""Importing, exporting, renaming and deleting, in the first page's gallery."""

import zipfile

import pytest

import creator_core as cc
from creator_frontend_web.serving.limits import ServerLimits
from first_page import PACK, PHONE, create, own, zipped
from formation_samples import sprite_in_a_corner
from game_page import expect
from waiting import eventually

DROP = """([files, link]) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) {
        dataTransfer.items.add(new File([text], name));
    }
    if (link) dataTransfer.setData("text/uri-list", link);
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
LINK = "https://example.invalid/editor?f=custom:Mallet:111-010"


@pytest.fixture
def device():
    return {"viewport": PHONE}


def test_a_pack_is_previewed_added_exported_and_deleted(visit, make_app, findings):
    page = visit(make_app())
    pack = {"name": "Zoo.zip", "mimeType": "application/zip", "buffer": zipped(PACK)}
    page.on("filechooser", lambda picker: picker.set_files(pack))
    page.get_by_role("button", name="Import").press("Enter")
    expect(page.locator("#import-pick")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#import-preview li")).to_have_text(["<b>Cat", "owl"])
    expect(page.locator("#import-problems")).to_contain_text("Zoo.zip/whale.txt")
    expect(page.locator("#import-add")).to_be_in_viewport(ratio=1)
    assert (own(page), findings(page)) == ({}, [])
    page.press("#import-add", "Enter")
    expect(page.get_by_role("group", name="Zoo").get_by_role("radio").first).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert findings(page) == []

    with page.expect_download() as download:
        page.get_by_role("link", name="Export pack Zoo").click()
    assert zipfile.ZipFile(download.value.path()).namelist() == ["cat.json", "owl.json"]
    for _ in range(2):
        page.get_by_role("button", name="Delete pack Zoo").press("Enter")
        expect(page.get_by_role("button", name="Keep it")).to_be_focused()
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Delete pack Zoo").click()
    assert (len(own(page)), findings(page)) == (2, [])
    page.click("#delete-now")
    expect(page.locator("#gallery-news")).to_be_focused()
    expect(page.locator("#chosen-name")).to_have_text("Line")
    assert own(page) == {}


def test_dropped_files_are_added_up_to_the_limit_and_renamed(visit, make_app, findings):
    page = visit(make_app(limits=ServerLimits(max_formations_per_visitor=1)))
    expect(page.locator("#import")).to_be_visible()
    page.evaluate(DROP, [{"heart.txt": "##", "dot.txt": "#", "essay.doc": "Dear"}, ""])
    expect(page.locator("#import-preview li")).to_have_text(["heartName in use"])
    expect(page.locator("#import-problems")).to_contain_text("essay.doc")
    expect(page.locator("#import-problems")).to_contain_text("dot.txt: it has 1 new formation, and")
    page.click("#import-add")
    expect(page.locator("#chosen-name")).to_have_text("heart")

    page.click("#chosen-rename")
    page.keyboard.type("line\n")
    expect(page.locator("#new-name-note")).to_contain_text("already has a formation named line")
    assert findings(page) == []
    page.fill("#new-name", "Pair")
    page.keyboard.press("Enter")
    expect(page.locator("#chosen-name")).to_have_text("Pair")
    with page.expect_download() as download:
        page.click("#chosen-export")
    assert download.value.suggested_filename == "pair.json"
    page.click("#chosen-delete")
    page.click("#delete-now")
    expect(page.locator("#gallery-news")).to_have_text("Deleted Pair.")


def test_a_note_is_shown_and_is_no_fault(visit, make_app, findings):
    page = visit(make_app())
    page.click("#import")
    sprite = {"name": "bar.png", "mimeType": "image/png", "buffer": sprite_in_a_corner()}
    page.set_input_files("#import-files", sprite)
    expect(page.locator("#import-notes")).to_contain_text("bar.png: its empty margin was trimmed")
    expect(page.locator("#import-summary")).to_have_text("1 formation found.")
    assert findings(page) == []
    page.evaluate(DROP, [{"glider.rle": "#N Glider\nx = 3, y = 3\nbo$2bo$3o!"}, ""])
    expect(page.locator("#import-preview li")).to_have_text(["Glider"])
    expect(page.locator("#import-notes")).to_be_hidden()


def test_a_link_is_pasted_or_dropped_in_the_editor_too(visit, make_app):
    page = visit(make_app())
    page.goto(f"{page.url}editor")
    page.click("#import")
    page.fill("#import-link", "https://example.invalid/")
    page.keyboard.press("Enter")
    expect(page.locator("#import-problems")).to_contain_text("not a share link")
    page.evaluate(DROP, [{}, LINK])
    page.click("#import-add")
    expect(page.locator("#save-state")).to_have_text("Mallet is saved.")


def test_the_owners_new_pack_shows_on_returning_to_the_page(visit, make_app, creator, tmp_path):
    page = visit(make_app(registry=cc.discover()))
    expect(page.locator("#import")).to_be_visible()
    (pack := tmp_path / "Zoo.zip").write_bytes(zipped(PACK))
    creator("formations", "add", pack)
    eventually(lambda: page.request.get(f"{page.url}api/v1/formations/export?pack=Zoo").ok)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#gallery fieldset").first.locator(".pack-tools")).to_have_text(
        "Export pack"
    )


def test_the_preview_refuses_a_pack_over_the_limit_and_tells_packs_and_twins_apart(visit, make_app):
    page = visit(make_app(limits=ServerLimits(max_formations_per_visitor=3)))

    def pick(files):
        pack = {"name": "Zoo.zip", "mimeType": "application/zip", "buffer": zipped(files)}
        page.click("#import")
        page.set_input_files("#import-files", pack)

    pick(PACK)
    page.click("#import-add")
    expect(page.locator("#gallery-news")).to_have_text("Added 2 formations.")
    pick({"a.txt": "#", "b.txt": "##"})
    expect(page.locator("#import-problems")).to_contain_text(
        "2 new formations, and you have room for 1"
    )
    expect(page.locator("#import-add")).to_be_hidden()
    page.evaluate(
        DROP,
        [{"owl.json": page.request.get(f"{page.url}api/v1/formations/export?id=owl").text()}, ""],
    )
    expect(page.locator("#import-preview li")).to_have_text(["owlAlready yours"])
    expect(page.locator("#import-add")).to_be_hidden()
    page.keyboard.press("Escape")
    pick({"a.txt": "#"})
    expect(page.locator("#import-summary")).to_contain_text("in the pack Zoo (2).")
    page.click("#import-add")
    expect(page.get_by_role("link", name="Export pack Zoo (2)")).to_be_visible()


def test_a_dropped_record_is_a_match_and_your_own_makes_no_twin(visit, make_app):
    page = visit(make_app())
    expect(page.locator("#import")).to_be_visible()
    id = create(page, opponent="human")["id"]
    record = page.request.get(f"{page.url}api/v1/matches/{id}/record").text()
    page.evaluate(DROP, [{f"creator-{id} (1).json": record}, ""])
    expect(page.locator("#import-summary")).to_have_text("You have 1 match of these already.")
    expect(page.locator("#import-add")).to_be_hidden()
    page.evaluate(DROP, [{"from a friend.json": record}, ""])
    expect(page.locator("#import-summary")).to_have_text("1 match found, for My matches.")
    expect(page.locator("#import-room")).to_be_hidden()
