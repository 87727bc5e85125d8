from games.online.board import Board, fragments

part = fragments("boards/sticks")

BOARD = Board(
    art="dice",
    pitch=lambda: "The last stick wins.",
    region_names=lambda components: ["hands"],
    regions=lambda context: {"hands": part(context.language, "hands", view=context.view)},
    explain=lambda illegal, context: "Wait for your turn.",
)
