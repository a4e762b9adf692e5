"""Walks the box page and its sheets, pausing at each. It works in a box of its own."""

import secrets

SHEET = """name;colour;cost;income;transform;vp;copies;ability
Example Farm;blue;1 tool;1 food;3 food;;3;
Example Dock;red;2f 1t;1 ship;2 ships;1;2;activate: pay 1 tool, (2 ships or draw 1)
Example Dock;red;2f 1t;1 ship;;1;1;?
Example Observatory of the Outer Rim;grey;3f 2s 1t;;3 cards;2;1;end: 4 vp per set blue red yellow
Example Mine;yellow;2 ships;1 tool;1 tool;;4;when build yellow: 1 vp; always: discount 1 food
"""


def upload(device, content, name="cards.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    device.answered(lambda: device["files.upload"].set_input_files(file))


def box_tour(server, device):
    box = server.store.boxes.create(f"Example {secrets.token_hex(2)}").box
    device.open(server.url(f"/box?box={box}"))
    yield "box-empty"
    device.tap("box.files")
    yield "box-files"
    upload(device, b"name,colour,cost\nExample,blu,2 tols\n,red,-1 food")
    yield "box-slips"
    upload(device, SHEET.encode())
    device.tap("import.confirm")
    yield "box"
    device.tap("box.files")
    upload(device, b"name,colour,vp\nExample Farm,blue,2\nExample Lab,grey,1")
    yield "box-preview"
    device.tap("import.cancel", device.key_of("entry.id.", "Example Mine"))
    yield "box-editor"
    device.tap("entry.merge")
    yield "box-merge"
    device.tap("dialog.back", "dialog.back", "box.rapid")
    device.type("rapid.line", "Example Lab,g2t,1f,2")
    device.tap("rapid.save")
    device.type("rapid.line", "Example Yard,r3f,1s;end:1vp per red")
    yield "box-rapid"
    device.tap("dialog.back", "box.shelf")
    yield "box-shelf"
    device.open(server.url("/new"))
    yield "box-picker"
    server.store.boxes.delete(box)
