# -*- coding: cp949 -*-
# 비바라기
import sys

n, m, *rest = map(int, sys.stdin.read().split())
a = [rest[i * n : i * n + n] for i in range(n)]
clouds = [(n - 1, 0), (n - 1, 1), (n - 2, 0), (n - 2, 1)]
dy, dx = [0, -1, -1, -1, 0, 1, 1, 1], [-1, -1, 0, 1, 1, 1, 0, -1]
for d, s in zip(rest[n * n :: 2], rest[n * n + 1 :: 2]):
    rained = {((y + dy[d - 1] * s) % n, (x + dx[d - 1] * s) % n) for y, x in clouds}
    for y, x in rained:
        a[y][x] += 1
    for y, x in rained:
        a[y][x] += sum(0 <= y + i < n and 0 <= x + j < n and a[y + i][x + j] > 0 for i in (-1, 1) for j in (-1, 1))
    clouds = [(y, x) for y in range(n) for x in range(n) if a[y][x] >= 2 and (y, x) not in rained]
    for y, x in clouds:
        a[y][x] -= 2
print(sum(map(sum, a)))
