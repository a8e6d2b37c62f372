import re

from playwright.sync_api import expect

from tests.browser.actions import bars, copied, numbers, press, roll, unfold


def test_history_survives_reload_and_language_and_rolls_again(visit):
    page = visit("/en/?roll=2d1%2B3")
    roll(page)
    assert copied(page, "Copy result") == "2d1+3: [1, 1] + 3 = 5"
    page.goto("/en/?roll=1d4&times=20")
    for number in (1, 2):
        roll(page, number)
    page.get_by_role("link", name="Suomi").click()
    unfold(page, "Aiemmat")
    expect(page.locator("#history li")).to_have_count(41)
    expect(page.locator("[data-die], [data-total]")).to_have_count(0)
    page.locator("#history li", has_text="2d1+3: [1, 1] + 3 = 5").get_by_role("button").click()
    expect(page.locator("#roll")).to_have_value("2d1+3")
    expect(page.locator("#history li")).to_have_count(42)
    page.fill("#roll", "1d4")
    unfold(page, "Monta heittoa")
    press(page, "10×")
    expect(page.locator("#history li")).to_have_count(50)
    press(page, "Tyhjennä historia")
    page.reload()
    expect(page.locator("#history li")).to_have_count(0)


def test_many_rolls_are_drawn_over_the_odds(visit):
    page = visit("/en/")
    page.get_by_role("link", name="Try many rolls").click()
    press(page, "1,000×")
    expect(page.locator("#result")).to_contain_text("The average of 1,000 rolls was")
    expect(page.locator(".plot .scatterlayer .point")).to_have_count(11)
    roll(page, 2)
    expect(page.locator(".plot .scatterlayer .point")).to_have_count(0)


def test_a_set_is_made_edited_rolled_and_shared(visit):
    page = visit("/en/set/")
    page.fill("#title", "Ada")
    for name, dice in (("Attack", "1d20+5"), ("Spare", "d4"), ("Fireball", "8d6")):
        page.fill("#name-new", name)
        page.fill("#roll-new", dice)
        page.keyboard.press("Enter")
        expect(page.locator("#cards")).to_contain_text(name)
        expect(page.locator("#name-new")).to_be_focused()
    page.get_by_role("button", name="Remove: Spare").dblclick()
    expect(page.get_by_role("link", name="Undo")).to_have_attribute("href", re.compile("Spare"))
    expect(page.locator("#cards li")).to_have_count(2)
    press(page, "Move up: Fireball")
    expect(page.locator("#cards b")).to_have_text(["Fireball", "Attack"])
    page.fill("#name-1", "Sword")
    assert "Sword" in copied(page, "Copy link")
    expect(page.locator("#cards b")).to_have_text(["Fireball", "Sword"])

    page.goto("/en/set/")
    expect(page.get_by_role("link", name="Continue with")).to_have_text(
        ["Continue with your set: Ada"]
    )
    page.goto("/en/?roll=1d8%2B3")
    page.get_by_role("link", name="Add it to your set: Ada").click()
    expect(page.locator("#cards b")).to_have_text(["Fireball", "Sword", "1d8+3"])

    friend = visit(copied(page, "Copy link"))
    friend.locator("#cards button").first.click()
    expect(friend.locator("[data-die]")).to_have_count(8)
    assert [sum(numbers(friend, "data-die"))] == numbers(friend, "data-total")
    unfold(friend, "Earlier")
    press(friend, "Again")
    expect(friend.locator("#history li")).to_have_count(2)
    unfold(friend, "QR code")
    expect(friend.locator(".qr")).not_to_have_js_property("naturalWidth", 0)


def test_a_sets_bad_entry_offers_its_spelling_in_both_places(visit):
    page = visit("/en/set/?roll=2d")
    page.locator("#cards").get_by_role("link", name="2d6").click()
    expect(page.locator("#roll")).to_have_value("2d6")
    page.go_back()
    page.locator("#rows").get_by_role("link", name="2d6").click()
    expect(page.locator("#cards b")).to_have_text("2d6")
    expect(page.locator("#roll-0-error")).to_have_text("")


def test_compare(visit):
    page = visit("/en/compare/")
    page.get_by_label("Roll 3").fill("3d4 # <b>x</b>")
    expect(page.locator(".plot .legendtext")).to_have_text(["2d6", "1d12", "<b>x</b>"])
    page.get_by_label("Target").fill("12")
    expect(page.locator("#comparison")).to_contain_text("1/64")
    expect(page).to_have_url(re.compile("roll=3d4.*target=12"))


def test_a_ready_made_roll_opens_with_its_named_results(visit):
    page = visit("/en/games/")
    page.get_by_role("link", name="Powered by the Apocalypse").click()
    expect(page.locator(".bands")).to_contain_text("4/9")
    roll(page)
    expect(page.locator(".verdicts")).to_have_text(re.compile("Miss|success"))


def test_downloads(visit):
    page = visit("/en/")
    expect(bars(page)).to_have_count(11)
    unfold(page, "Table of odds")
    for name, start in (("Chart as PNG", b"\x89PNG"), ("CSV for Finnish", "\ufeffSumma;".encode())):
        with page.expect_download() as download:
            page.get_by_text(name).click()
        assert download.value.path().read_bytes().startswith(start)
