def primes(limit: int) -> int:
    prime = []
    for _ in range(limit + 1):
        prime.append(True)
    count = 0
    for i in range(2, limit + 1):
        if prime[i]:
            count += 1
            for j in range(i * i, limit + 1, i):
                prime[j] = False
    return count


print(sum(primes(100_000) for _ in range(50)))
