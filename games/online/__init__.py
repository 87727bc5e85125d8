"""Playing online: the lobby, the boards, deadlines and the turns of bots."""
