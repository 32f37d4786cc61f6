// A right solution of acwing1107, with the tiles in clockwise order. The tests spoil copies of it.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <queue>
#include <string>

const int MOVES[3][8] = {{7, 6, 5, 4, 3, 2, 1, 0}, {3, 0, 1, 2, 5, 6, 7, 4}, {0, 6, 1, 3, 4, 2, 5, 7}};

int main() {
    std::string target(8, ' ');
    for (int i = 0; i < 8; i++) {
        if (std::scanf(" %c", &target[i]) != 1) return 0;
    }
    std::map<std::string, std::string> ways;
    std::queue<std::string> queue;
    ways["12345678"] = "";
    queue.push("12345678");
    while (!ways.count(target)) {
        std::string board = queue.front();
        queue.pop();
        for (int move = 0; move < 3; move++) {
            std::string next = board;
            for (int i = 0; i < 8; i++) next[i] = board[MOVES[move][i]];
            if (ways.count(next)) continue;
            ways[next] = ways[board] + char('A' + move);
            queue.push(next);
        }
    }
    char out[32];
    int length = 0;
    while (length < int(ways[target].size())) {
        out[length] = ways[target][length];
        length++;
    }
    out[length] = 0;
    std::printf("%d\n%s\n", length, out);
    return 0;
}
