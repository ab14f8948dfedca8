def main() -> None:
    counts: dict[int, int] = {}
    x = 1
    for _ in range(1_000_000):
        x = x * 48_271 % 2_147_483_647
        key = x % 100_000
        counts[key] = counts.get(key, 0) + 1
    print(len(counts), max(counts.values()))


main()
