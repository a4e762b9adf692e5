"""Walks each kind of the course's pages, pausing at each."""

from playwright.sync_api import expect

from dashboards.pages.learn.learner import learn_path


def learn_tour(server, device):
    device.open(server.url("/learn")).tap("lesson.6")
    device.type("dial.0.loyalty", -2)
    yield "learn-dials"
    device.tap("learn.next", "pad.build")
    yield "learn-hand"
    device.tap("build.sky-bridge.1", "pad.end-round")
    yield "learn-failed"
    device.open(server.url(learn_path(page="which-attack"))).tap("option.1")
    yield "learn-quiz"
    device.tap("option.2")
    device.open(server.url("/learn"))
    expect(device["lesson.5"].locator("progress")).to_have_attribute("value", "1")
    yield "learn-contents"
