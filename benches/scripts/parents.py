"""The same search, on caves held as the bits of one integer: Python's quickest form for them."""

ROWS, COLS = 5, 6
STRIDE = COLS + 1
FLOOR = (1 << COLS) - 1


def spread(reached: int, cells: int) -> int:
    while True:
        wider = (reached | reached << 1 | reached >> 1 | reached << STRIDE | reached >> STRIDE) & cells
        if wider == reached:
            return reached
        reached = wider


def throw(cave: int, from_left: bool, height: int) -> int:
    row = cave & FLOOR << height * STRIDE
    if not row:
        return cave
    cave ^= row & -row if from_left else 1 << row.bit_length() - 1
    resting = spread(cave & FLOOR, cave)
    while falling := cave ^ resting:
        falling >>= STRIDE
        while landed := falling & (FLOOR | resting << STRIDE):
            cluster = spread(landed, falling)
            resting |= cluster
            falling ^= cluster
        cave = resting | falling
    return cave


def main() -> None:
    start = sum(FLOOR << row * STRIDE for row in range(ROWS))
    parents = {start: start}
    queue = [start]
    taken = 0
    while len(parents) < 200_000:
        here = queue[taken]
        taken += 1
        for from_left in (True, False):
            for height in range(ROWS):
                cave = throw(here, from_left, height)
                if cave not in parents:
                    parents[cave] = here
                    queue.append(cave)
    print(len(parents), taken)


main()
