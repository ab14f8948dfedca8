// Accepted for BOJ 2933 and wrong for BOJ 18500. To see why:
//   dripstone stress 18500 examples/solutions/column-bottoms.cpp
#include <bits/stdc++.h>
using namespace std;

int R, C;
vector<string> cave;
vector<vector<bool>> held;

void hold(int r, int c) {
    if (r < 0 || r >= R || c < 0 || c >= C || cave[r][c] != 'x' || held[r][c]) return;
    held[r][c] = true;
    hold(r + 1, c), hold(r - 1, c), hold(r, c + 1), hold(r, c - 1);
}

void fall() {
    held.assign(R, vector<bool>(C));
    for (int c = 0; c < C; c++) hold(R - 1, c);
    int drop = R;
    vector<pair<int, int>> loose;
    for (int c = 0; c < C; c++) {
        int bottom = -1;
        for (int r = 0; r < R; r++)
            if (cave[r][c] == 'x' && !held[r][c]) bottom = r, loose.push_back({r, c});
        if (bottom < 0) continue;
        int gap = 0;
        while (bottom + gap + 1 < R && !held[bottom + gap + 1][c]) gap++;
        drop = min(drop, gap);
    }
    for (auto [r, c] : loose) cave[r][c] = '.';
    for (auto [r, c] : loose) cave[r + drop][c] = 'x';
}

int main() {
    cin >> R >> C;
    cave.resize(R);
    for (string& row : cave) cin >> row;
    int throws;
    cin >> throws;
    for (int i = 0; i < throws; i++) {
        int height;
        cin >> height;
        string& row = cave[R - height];
        size_t hit = i % 2 == 0 ? row.find('x') : row.rfind('x');
        if (hit != string::npos) row[hit] = '.';
        fall();
    }
    for (const string& row : cave) cout << row << '\n';
}
