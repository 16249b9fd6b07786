"""The phrases that pairs and teams share."""

from roundbook.domain.model.phrases import phrase

BOARDS = phrase("bridge.boards", "{0} board", "{0} boards")
BOARD = phrase("bridge.board", "board {0}: {1}")
FOULED_BOARD = phrase("bridge.fouled_board", "board {0}, fouled: {1}")
WITH_VPS = phrase("bridge.with_vps", "{0}, VPs {1}")
AS_STATED = phrase("bridge.as_stated", "as stated")
ON_SCALE = phrase("bridge.on_scale", "on {0}")
