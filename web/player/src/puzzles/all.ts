import type { Frame, PuzzleName } from "../replay";
import { cave } from "./cave";
import type { Puzzle } from "./puzzle";
import { rain } from "./rain";

const PUZZLES: Record<PuzzleName, Puzzle> = { cave, rain };

export function puzzleOf(frame: Frame): Puzzle {
  return PUZZLES[frame.puzzle];
}
