from games.online.board import Board, fragment

BOARD = Board(
    art="dice",
    pitch=lambda: "The last stick wins.",
    region_names=lambda components: ["hands"],
    regions=lambda stage: {
        "hands": fragment("boards/sticks/_hands.html", stage.language, view=stage.view)
    },
    explain=lambda illegal, stage: "Wait for your turn.",
)
