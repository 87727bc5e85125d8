"""What an import did, or would do. Duplicates are skipped; only what was lost has failed."""

from dataclasses import dataclass, field
from typing import Any

COUNTS = ("added", "updated", "unchanged", "skipped", "duplicates", "failed")
MOST_LINES = 1000
MOST_EXAMPLES = 20

Line = dict[str, Any]


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    duplicates: int = 0  # among the skipped
    failed: int = 0
    rulebooks: int = 0  # among the added
    problems: list[Line] = field(default_factory=list)  # failures and doubts
    notes: list[Line] = field(default_factory=list)  # nothing to mend
    lines_left_out: int = 0
    examples: list[Line] = field(default_factory=list)
    lists: list[Line] = field(default_factory=list)  # each one's first rows, and their roles
    kept: int = 0  # games that an undo had to leave

    @property
    def new_games(self) -> int:
        return self.added - self.rulebooks

    def fail(self, file: str, message: str, *, row: int | None = None) -> None:
        self.failed += 1
        self._write(self.problems, "failure", file, message, row)

    def doubt(self, file: str, message: str, *, row: int | None = None, column: str = "") -> None:
        self._write(self.problems, "doubt", file, message, row, column)

    def skip(self, file: str, message: str, *, row: int | None = None, count: int = 1) -> None:
        self.skipped += count
        self._write(self.notes, "skipped", file, message + f" (×{count})" * (count > 1), row)

    def duplicate(self, file: str, message: str, *, row: int | None = None) -> None:
        self.skipped += 1
        self.duplicates += 1
        self._write(self.notes, "duplicate", file, message, row)

    def note(self, file: str, message: str, *, row: int | None = None) -> None:
        self._write(self.notes, "note", file, message, row)

    def show(self, example: Line) -> None:
        if sum(shown["is_new"] == example["is_new"] for shown in self.examples) < MOST_EXAMPLES:
            self.examples.append(example)

    def absorb(self, other: "Report") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)

    def _write(
        self,
        lines: list[Line],
        kind: str,
        file: str,
        message: str,
        row: int | None,
        column: str = "",
    ) -> None:
        # Doubts must not crowd out failures.
        if len(lines) >= MOST_LINES * (2 if kind == "failure" else 1):
            self.lines_left_out += 1
        else:
            lines.append(
                {
                    "kind": kind,
                    "file": file,
                    "row": row,
                    "column": column or None,
                    "message": message,
                }
            )
