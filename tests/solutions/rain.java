package boj.gold;

import java.util.Scanner;

// 비바라기
public class Boj21610 {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), total = 0;
        int[] dy = {0, 0, -1, -1, -1, 0, 1, 1, 1}, dx = {0, -1, -1, 0, 1, 1, 1, 0, -1};
        int[][] a = new int[n + 2][n + 2];
        boolean[][] cloud = new boolean[n][n];
        for (int i = 0; i < n * n; i++) a[i / n + 1][i % n + 1] = in.nextInt();
        cloud[n - 1][0] = cloud[n - 1][1] = cloud[n - 2][0] = cloud[n - 2][1] = true;
        while (m-- > 0) {
            int d = in.nextInt(), s = in.nextInt();
            boolean[] wet = new boolean[n * n];
            for (int i = 0; i < n * n; i++) {
                wet[i] = cloud[Math.floorMod(i / n - dy[d] * s, n)][Math.floorMod(i % n - dx[d] * s, n)];
                if (wet[i]) a[i / n + 1][i % n + 1]++;
            }
            for (int i = 0; i < n * n; i++)
                for (int k = 2; k <= 8 && wet[i]; k += 2)
                    if (a[i / n + 1 + dy[k]][i % n + 1 + dx[k]] > 0) a[i / n + 1][i % n + 1]++;
            for (int i = 0; i < n * n; i++) {
                cloud[i / n][i % n] = !wet[i] && a[i / n + 1][i % n + 1] >= 2;
                if (cloud[i / n][i % n]) a[i / n + 1][i % n + 1] -= 2;
            }
        }
        for (int[] row : a) for (int amount : row) total += amount;
        System.out.println(total);
    }
}
