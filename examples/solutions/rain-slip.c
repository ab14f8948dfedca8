// A solution to BOJ 21610 with one slip in it. To find the slip:
//   dripstone judge 21610 examples/solutions/rain-slip.c
#include <stdio.h>

int n, water[52][52], cloud[52][52], rained[52][52];
int down[] = {0, 0, -1, -1, -1, 0, 1, 1, 1};
int right[] = {0, -1, -1, 0, 1, 1, 1, 0, -1};

int wrap(int place) { return ((place - 1) % n + n) % n + 1; }

void rain(int d, int s) {
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= n; c++) {
      rained[r][c] = cloud[wrap(r - down[d] * s)][wrap(c - right[d] * s)];
      water[r][c] += rained[r][c];
    }
}

void copy(void) {
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= n; c++)
      for (int d = 2; d <= 8; d += 2)
        if (rained[r][c] && water[r + down[d]][c + right[d]] > 0) water[r][c]++;
}

void evaporate(void) {
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= n; c++) {
      cloud[r][c] = !rained[r][c] && water[r][c] > 2;
      if (cloud[r][c]) water[r][c] -= 2;
    }
}

int main(void) {
  int moves, d, s, total = 0;
  scanf("%d %d", &n, &moves);
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= n; c++) scanf("%d", &water[r][c]);
  cloud[n][1] = cloud[n][2] = cloud[n - 1][1] = cloud[n - 1][2] = 1;
  while (moves--) {
    scanf("%d %d", &d, &s);
    rain(d, s);
    copy();
    evaporate();
  }
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= n; c++) total += water[r][c];
  printf("%d\n", total);
}
