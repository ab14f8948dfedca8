"""The inputs that the benchmarks run."""

from random import Random


def rain(rng: Random, size: int, moves: int) -> str:
    grid = "".join(" ".join(str(rng.randint(0, 100)) for _ in range(size)) + "\n" for _ in range(size))
    return f"{size} {moves}\n{grid}" + "".join(f"{rng.randint(1, 8)} {rng.randint(1, 50)}\n" for _ in range(moves))


def grounded(rng: Random, rows: int, cols: int, density: float) -> list[str]:
    """Random minerals over a solid bottom row, less those that would float."""
    out = [bytearray(b"." * cols) for _ in range(rows - 1)] + [bytearray(b"x" * cols)]
    free = [[rng.random() < density for _ in range(cols)] for _ in range(rows - 1)]
    todo = [(rows - 1, c) for c in range(cols)]
    while todo:
        r, c = todo.pop()
        for a, b in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= a < rows - 1 and 0 <= b < cols and free[a][b]:
                free[a][b], out[a][b] = False, ord("x")
                todo.append((a, b))
    return [row.decode() for row in out]


def cave(rows: list[str], heights: list[int]) -> str:
    grid = "\n".join(rows)
    return f"{len(rows)} {len(rows[0])}\n{grid}\n{len(heights)}\n" + " ".join(map(str, heights)) + "\n"


def pelted(rng: Random, rows: list[str], throws: int) -> str:
    return cave(rows, [rng.randint(1, len(rows)) for _ in range(throws)])


def porous(rng: Random, size: int, density: float, throws: int) -> str:
    return pelted(rng, grounded(rng, size, size, density), throws)


def table(rng: Random, size: int) -> str:
    """Half the cave stands on one leg, so that every throw drops all of it."""
    half = size // 2
    leg = "." * half + "x" + "." * (half - 1)
    return cave(grounded(rng, half, size, 0.8) + [leg] * half, [rng.randint(1, half - 1 - i) for i in range(half - 1)])


def comb(size: int) -> list[str]:
    """Teeth that hang from a beam on one wall: a word holds many runs of one cell."""
    return ["x" * size] + ["x." * (size // 2)] * (size // 2) + ["x" + "." * (size - 1)] * (size // 2 - 1)


def spiral(size: int) -> list[str]:
    """One thin path, so that a flood gains a cell at a time."""
    grid = [["."] * size for _ in range(size)]
    r, c, dr, dc = size - 1, 0, -1, 0
    for length in [size - 1] + [n for n in range(size - 1, 0, -2) for _ in range(2)]:
        for _ in range(length):
            grid[r][c] = "x"
            r, c = r + dr, c + dc
        dr, dc = dc, -dr
    return ["".join(row) for row in grid]


def checkerboard(size: int) -> list[str]:
    """As many floating clusters as there can be."""
    return ["x." * (size // 2), ".x" * (size // 2)] * (size // 2)


def long_script(lines: int) -> str:
    """Declarations, arithmetic, branches, calls, checks and moves, in turn."""
    kinds = [
        "let v{0} = {0}",
        "total = (total + {0} * 3) % 1_000_003",
        "if total > {0} {{ total -= 1 }}",
        "total += max(total % 7, 2)",
        "expect total >= 0",
        "move ↗ {0}",
    ]
    body = "".join(kinds[i % len(kinds)].format(i) + "\n" for i in range(lines - 3))
    return f"rain {{ 1 2; 3 4 }}\nlet total = 0\n{body}print total\n"
