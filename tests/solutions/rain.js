// 비바라기
const [n, m, ...rest] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [dy, dx] = [[0, 0, -1, -1, -1, 0, 1, 1, 1], [0, -1, -1, 0, 1, 1, 1, 0, -1]];
const a = rest.splice(0, n * n);
const cells = a.map((_, i) => [Math.floor(i / n), i % n]);
const isWet = (y, x) => y >= 0 && y < n && x >= 0 && x < n && a[y * n + x] > 0;
let cloud = cells.map(([y, x]) => y >= n - 2 && x < 2);
for (let turn = 0; turn < m; turn++) {
  const [d, s] = rest.splice(0, 2);
  const wet = cells.map(([y, x]) => cloud[((y - dy[d] * s + 50 * n) % n) * n + ((x - dx[d] * s + 50 * n) % n)]);
  wet.forEach((rained, i) => (a[i] += rained));
  cells.forEach(([y, x], i) => (a[i] += wet[i] * [2, 4, 6, 8].filter((k) => isWet(y + dy[k], x + dx[k])).length));
  cloud = a.map((amount, i) => amount >= 2 && !wet[i]);
  cloud.forEach((formed, i) => (a[i] -= 2 * formed));
}
console.log(a.reduce((sum, amount) => sum + amount));
