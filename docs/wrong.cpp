// A solution of acwing1107 with one mistake: C turns the middle four anticlockwise.
// The right line for C is {0, 6, 1, 3, 4, 2, 5, 7}.
#include <iostream>
#include <map>
#include <queue>
#include <string>

// For each cell in clockwise order, the cell that its tile comes from.
const int MOVES[3][8] = {
    {7, 6, 5, 4, 3, 2, 1, 0},  // A
    {3, 0, 1, 2, 5, 6, 7, 4},  // B
    {0, 2, 5, 3, 4, 6, 1, 7},  // C
};

int main() {
    std::string target(8, ' ');
    for (char& tile : target) std::cin >> tile;

    std::map<std::string, std::string> path = {{"12345678", ""}};
    std::queue<std::string> queue;
    queue.push("12345678");
    while (!path.count(target)) {
        std::string board = queue.front();
        queue.pop();
        for (int move = 0; move < 3; move++) {
            std::string next = board;
            for (int i = 0; i < 8; i++) next[i] = board[MOVES[move][i]];
            if (path.count(next)) continue;
            path[next] = path[board] + char('A' + move);
            queue.push(next);
        }
    }
    std::cout << path[target].size() << '\n';
    if (!path[target].empty()) std::cout << path[target] << '\n';
}
