"""A position as static HTML, for notebooks."""

from html import escape

from companion.rules.amounts import QUANTITIES, Quantity
from companion.rules.position import Board, Position
from companion.rules.scoring import ranking_of
from companion.wording.names import piece_name
from companion.wording.results import headline
from companion.wording.words import words_in

PALETTE = {"blue": "#4c8df6", "red": "#e5544f", "yellow": "#d9a514", "green": "#35a866", "grey": "#8a93a5"}


def _marked(colour: str | None, text: str) -> str:
    edge = PALETTE[colour or "grey"]
    return (
        f'<span style="border-left:.4em solid {edge};padding:0 .4em;white-space:nowrap">{escape(text)}</span>'
    )


def _held(position: Position, board: Board, quantity: Quantity) -> str:
    if not position.by_rounds or quantity in board.stated:
        return str(board.holds[quantity])
    return "" if quantity == "actions" else f"({board.holds[quantity]})"


def position_html(position: Position) -> str:
    words, setup, ranking = words_in(), position.setup, ranking_of(position)
    caption = [words("table.round", round=position.round, rounds=setup.rules.rounds)]
    if position.turn is not None:
        caption.append(words("table.turn", player=position.boards[position.turn].name))
    caption.append(headline(words, ranking, over=position.phase == "over"))
    if position.by_rounds:
        caption.append(words("result.last_known"))
    heads = ["", *(words(f"quantity.{quantity}") for quantity in QUANTITIES), words("result.total"), ""]
    rows = ["".join(f"<th>{escape(head)}</th>" for head in heads)]
    for player, board, score in zip(setup.players, position.boards, ranking.scores, strict=True):
        piles = [
            "".join(
                _marked(setup.cards[card].colour, piece_name(words, setup.cards[card])) for card in system
            )
            for system in board.systems
        ]
        if board.advisor is not None:
            piles.append(f"<i>{escape(piece_name(words, setup.advisors[board.advisor]))}</i>")
        cells = [_marked(player.colour, player.name), *(_held(position, board, each) for each in QUANTITIES)]
        total = f"({score.total})" if score.missing else score.total
        row = "".join(f"<td>{cell}</td>" for cell in (*cells, f"<b>{total}</b>"))
        rows.append(f'{row}<td style="text-align:left">{"<br>".join(piles)}</td>')
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    # The classes keep Jupyter from reading a name with dollar signs as mathematics.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f'<caption style="text-align:left">{escape(" · ".join(caption))}</caption>{body}</table>'
    )
