from games.online.board import Board, fragments

part = fragments("boards/sticks")

BOARD = Board(
    art="dice",
    pitch=lambda: "The last stick wins.",
    region_names=lambda components: ["hands"],
    regions=lambda stage: {"hands": part(stage.language, "hands", view=stage.view)},
    explain=lambda illegal, stage: "Wait for your turn.",
)
