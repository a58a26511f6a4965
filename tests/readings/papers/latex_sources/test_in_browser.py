from playwright.sync_api import expect

from readings.site.worker import run_until_idle
from tests.support.browser import overflows_sideways, serious_axe_findings
from tests.support.sources import TEX


def test_a_source_is_refused_mended_uploaded_and_removed(page, paper, tmp_path, no_children):
    def choose():
        with page.expect_file_chooser() as choosing:
            line.locator("[type=file]").press("Enter")
        return choosing.value

    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(paper.get_absolute_url())
    line, path = page.locator(".source-line"), tmp_path / "main.tex"
    path.write_bytes(b"%PDF-1.5")
    chooser = choose()
    run_until_idle()
    expect(line).not_to_contain_text("Reading")  # The line changes while the file is being chosen.
    chooser.set_files(path)
    expect(page.get_by_text("This file is a PDF, not a LaTeX source.")).to_be_visible()

    path.write_bytes(TEX)
    choose().set_files(path)
    expect(line).to_contain_text("Reading “main.tex”…")
    run_until_idle()
    expect(line).to_contain_text("2 of 2 equations have their TeX")
    expect(line.locator("[type=file]")).to_be_focused()
    assert (serious_axe_findings(page), overflows_sideways(page)) == ([], False)

    page.once("dialog", lambda dialog: dialog.accept())
    line.get_by_role("button", name="Remove it").click()
    expect(line).to_contain_text("was removed")
