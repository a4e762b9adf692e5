"""The yardstick: a Panel page with one button that counts its taps."""

import sys

import panel as pn


def page():
    button = pn.widgets.Button(label="0")
    button.on_click(lambda event: setattr(button, "label", str(button.clicks)))
    return button


if __name__ == "__main__":
    pn.serve(page, port=int(sys.argv[-1]), address="127.0.0.1", websocket_origin="*", show=False)
