def main() -> None:
    total = 0
    for i in range(1, 10_000_001):
        if i % 3 == 0:
            total = (total + i * i) % 1_000_003
        else:
            total += 1
    print(total)


main()
