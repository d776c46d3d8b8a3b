"""Getting about in the report from a `file:` address: downloads, Back, reloads and enlarging."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gen.kinds.registry import KINDS
from tests.support import gen, write

BOARD = "kind: tictactoe\nboard: [{}, OO., ...]\n"
COURSE = {
    **{f"a/open {n}.yaml": BOARD.format("XX.") + "note: " + "word " * 60 * n for n in range(6)},
    "b/#1 100%.yaml": BOARD.format("XXX") + "title: Top row\nexpect: {winner: X}",
    "b/life.yaml": "kind: life\ntitle: Glider\npattern: glider\ngenerations: 3\nframe_ms: 100\n"
    "figures: [generation]\nfit: half",
    "c/last.yaml": BOARD.format("X.X"),
}
PHONE = {"width": 320, "height": 640}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write(folder / "course", COURSE)
    gen("build", folder / "course", "-o", folder / "output", "-j", "1")
    shutil.copytree(folder / "output", folder / "single")
    gen("build", folder / "course", "-o", folder / "single", "--single-file", "-j", "1")
    return folder


def card(page, title):
    return page.locator("article", has=page.get_by_role("heading", name=title))


def test_a_single_file_saves_a_figure_under_its_id_and_stays_on_the_page(visit, site):
    with visit("single/index.html") as page:
        address = page.url
        page.get_by_label("Next").click()
        for path in ("b/#1 100%/board.png", "b/life/generation-1.png"):
            saved_as = path.replace("/", "-")
            with page.expect_download() as started:
                page.get_by_role("link", name=f"Download {saved_as}").click()
            assert started.value.suggested_filename == saved_as
            assert started.value.path().read_bytes() == (site / "output" / path).read_bytes()
        assert page.url == address


def test_a_download_from_disk_keeps_the_page_and_says_where_the_file_is(browser, site):
    with browser.new_context() as context:
        page, address = context.new_page(), (site / "output/index.html").as_uri()
        page.goto(address)
        page.get_by_label("Next").click()
        for path in ("b/#1 100%/board.png", "b/life/generation-1.png"):
            with context.expect_page() as opened:
                page.get_by_role("link", name=f"Download {path.replace('/', '-')}").click()
            expect(opened.value).to_have_url((site / "output" / path).as_uri())
            expect(page.get_by_text(f"The file is {path} in the output").first).to_be_visible()
        assert page.url == address


def test_after_back_the_filter_and_the_slider_agree_with_the_page(visit, site):
    with visit() as page:
        page.get_by_label("Search").fill(KINDS["life"].label.lower())
        page.get_by_role("slider").fill("2")
        expect(page.locator(".stepper output")).to_have_text("2")
        page.goto((site / "output/c/last/board.png").as_uri())
        page.go_back()
        expect(page.get_by_label("Search")).to_have_value(KINDS["life"].label.lower())
        expect(page.locator("article:visible")).to_have_id("b/life")
        expect(page.get_by_role("slider")).to_have_value("2")
        expect(page.locator(".series .stage img")).to_have_js_property(
            "src", (site / "output/b/life/generation-2.png").as_uri()
        )


def top_when_settled(element):
    frames = "for (let n = 0; n < 10; n++) await new Promise(requestAnimationFrame);"
    return element.evaluate(f"async e => {{ {frames} return e.getBoundingClientRect().top }}")


@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 720}, PHONE])
def test_a_reload_lands_where_the_reader_was(visit, viewport):
    with visit(viewport=viewport) as page:
        page.get_by_text("Source").first.click()  # a reload folds it, and all below moves up
        if viewport == PHONE:
            page.get_by_role("link", name="Scenarios").click()
            expect(page.locator("nav p").first).to_be_in_viewport()
        page.get_by_role("navigation").get_by_text("Top row").click()
        for title in ("Top row", "Glider"):  # the one in the address, then one scrolled to
            card(page, title).evaluate("card => card.scrollIntoView()")
            before = top_when_settled(card(page, title))
            page.reload()
            assert top_when_settled(card(page, title)) == pytest.approx(before, abs=2)


def test_a_search_shows_its_first_match_and_minds_the_word_not(visit):
    with visit() as page:
        for words, count in (("not winning", 7), ("winning", 1)):
            page.locator("article:visible").last.scroll_into_view_if_needed()
            page.get_by_label("Search").fill(words)
            expect(page.locator("article:visible")).to_have_count(count)
            expect(page.locator("tr[data-card]:visible").first).to_be_in_viewport(ratio=1)
        expect(card(page, "Top row")).to_contain_text(
            "As expected: winner: X.", use_inner_text=True
        )


def test_a_series_is_enlarged_and_stepped_by_keyboard(visit):
    with visit(viewport={"width": 1600, "height": 1000}) as page:
        series, dialog = page.locator(".series"), page.get_by_role("dialog", name="Glider")
        button = series.get_by_role("button", name="Enlarge")
        button.scroll_into_view_if_needed()
        assert series.bounding_box()["width"] > 0.9 * card(page, "Glider").bounding_box()["width"]
        button.press("Enter")
        assert dialog.locator("img").bounding_box()["height"] > 800
        for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
            page.keyboard.press(key)
        expect(dialog.locator("output")).to_have_text("2")
        page.keyboard.press("Escape")
        expect(button).to_be_focused()
        assert series.locator(".stage img").get_attribute("src").endswith("generation-2.png")


def test_all_the_pictures_at_a_glance_on_a_phone(visit):
    def is_accessible_and_fits():
        found = Axe().run(page, options={"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]})
        assert found.violations_count == 0, found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    with visit(viewport=PHONE) as page:
        page.get_by_role("link", name="All pictures").click()
        expect(page.locator("img:visible")).to_have_count(len(COURSE))
        is_accessible_and_fits()
        page.get_by_label("Kind").select_option("life")
        page.locator(".glance button:visible").click()
        expect(page.get_by_role("dialog", name="Glider")).to_be_visible()
        is_accessible_and_fits()
        page.get_by_role("button", name="Close").click()
        page.locator(".glance").get_by_role("link", name="Glider").click()
        expect(card(page, "Glider")).to_be_in_viewport()
        page.go_back()
        expect(page.get_by_role("heading", name="All pictures")).to_be_visible()


def test_play_waits_for_a_slow_frame(browser, site):
    """A file cannot be held back, so one frame is given an address that this test answers."""
    slow, held = "http://slow.invalid/frame.png", []
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install()
        page.route(slow, lambda route: held.append(route))
        page.goto((site / "output/index.html").as_uri())
        page.locator(".frames img").nth(2).evaluate("(image, src) => image.src = src", slow)
        number = page.locator(".stepper output")
        with page.expect_request(slow):
            page.get_by_role("button", name="Play").click()
        page.clock.pause_at(4_000_000_000)
        page.clock.run_for(1000)
        expect(number).to_have_text("1")
        expect(page.get_by_role("slider")).to_have_value("1")
        held[0].fulfill(path=site / "output/b/life/generation-2.png")
        expect(number).to_have_text("2")
        page.clock.run_for(100)
        expect(number).to_have_text("3")
