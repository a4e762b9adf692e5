from tests.browser.device import PHONE
from tests.browser.practice_tour import play_until


def test_a_practice_game_against_a_bot_is_played_to_its_end_resumed_on_the_way_and_reviewed(server, device):
    phone = device(PHONE).open(server.url("/practice"))
    phone.tap("practice.opponents.1", "practice.bot.search")
    phone["practice.rules"].click()
    phone["house-rules"].click()
    phone.type("rule.rounds", 3)
    phone.follow("practice.start")
    play_until(phone, "pad.build")
    phone.tap("pad.hint")
    phone.shows("hint.0", "The best that the coach sees")
    phone.tap("hint.0")
    play_until(phone, "pad.end-round")
    hand = phone.page.locator(".hand").inner_text()
    phone.open(phone.page.url)
    assert phone.page.locator(".hand").inner_text() == hand
    play_until(phone, "ending.review")
    phone.shows("result.headline", "Bot A wins")
    phone.tap("ending.review")
    phone.shows("review.0", "Better:")
    phone.tap("review.again.0")
    phone.shows("turn", "Your turn")
