// 비바라기
#include <stdio.h>

int n, m, a[52][52], cloud[52][52], wet[52][52];
int dy[] = {0, 0, -1, -1, -1, 0, 1, 1, 1}, dx[] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
#define EACH for (int y = 1; y <= n; y++) for (int x = 1; x <= n; x++)

int main(void) {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    int d, s, total = 0;
    scanf("%d %d", &n, &m);
    EACH scanf("%d", &a[y][x]), cloud[y][x] = y >= n - 1 && x <= 2;
    while (m-- && scanf("%d %d", &d, &s)) {
        EACH a[y][x] += wet[y][x] = cloud[(y - 1 - dy[d] * s + 50 * n) % n + 1][(x - 1 - dx[d] * s + 50 * n) % n + 1];
        EACH for (int k = 2; k <= 8; k += 2) a[y][x] += wet[y][x] && a[y + dy[k]][x + dx[k]];
        EACH a[y][x] -= 2 * (cloud[y][x] = !wet[y][x] && a[y][x] >= 2);
    }
    EACH total += a[y][x];
    printf("%d\n", total);
}
