// 미네랄 2
#include <iostream>
#include <string>
#include <vector>
int high, wide;
std::vector<std::string> rock, held;
std::vector<std::pair<int, int>> loose;

void hold(int y, int x) {
    if (y < 0 || x < 0 || y >= high || x >= wide) return;
    if (rock[y][x] != 'x' || held[y][x] == 'x') return;
    held[y][x] = 'x';
    hold(y - 1, x), hold(y + 1, x), hold(y, x - 1), hold(y, x + 1);
}

void settle() {
    held.assign(high, std::string(wide, '.'));
    for (int x = 0; x < wide; x++) hold(high - 1, x);
    for (int y = 0; y < high; y++)
        for (int x = 0; x < wide; x++)
            if (rock[y][x] != held[y][x]) loose.push_back({y, x});
    int gap = high;
    for (auto [y, x] : loose) {
        int room = 0;
        while (y + room + 1 < high && held[y + room + 1][x] != 'x') room++;
        gap = std::min(gap, room);
    }
    rock = held;
    for (auto [y, x] : loose) rock[y + gap][x] = 'x';
}

int main() {
    int sticks, level;
    std::cin >> high >> wide;
    rock.resize(high);
    for (auto &line : rock) std::cin >> line;
    std::cin >> sticks;
    for (int turn = 0; turn < sticks; turn++) {
        std::cin >> level;
        auto &line = rock[high - level];
        size_t at = turn % 2 ? line.rfind('x') : line.find('x');
        if (at != std::string::npos) line[at] = '.';
        loose.clear();
        settle();
    }
    for (auto &line : rock) std::cout << line << '\n';
}
