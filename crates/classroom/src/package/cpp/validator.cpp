// Checks that stdin is a legal test, laid out byte for byte as the statement says.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <string>
#include <vector>

#include "problem.h"
#ifndef HAS_MINUS_ONE
#include "search.h"
#endif

#ifdef PROTOCOL_KATTIS
const int VALID = 42;
const int INVALID = 43;
#else
const int VALID = 0;
const int INVALID = 3;
#endif

int line = 1;

[[noreturn]] void reject(const std::string& cause) {
    std::fprintf(stderr, "FAIL line %d: %s\n", line, cause.c_str());
    std::exit(INVALID);
}

int peek() {
    return std::ungetc(std::getchar(), stdin);
}

// Moves past the next byte if it is this one.
bool take(char wanted) {
    if (peek() != wanted) return false;
    std::getchar();
    if (wanted == '\n') line++;
    return true;
}

void expect_line_feed() {
    if (!take('\n')) reject("expected a line feed");
}

#ifdef HAS_MINUS_ONE
// A line that is a number, with no sign and no leading zero.
long long read_number(long long lowest, long long highest) {
    std::string digits;
    while ('0' <= peek() && peek() <= '9' && digits.size() < 12) digits += char(std::getchar());
    if (digits.empty() || (digits[0] == '0' && digits != "0")) reject("expected a plain number");
    const long long number = std::stoll(digits);
    if (number < lowest || number > highest) reject("the number is out of range");
    expect_line_feed();
    return number;
}

#endif
// `gaps` has the byte that must come between each tile and the next, or is empty if none does.
Board read_board(const std::string& gaps) {
    Board board{};
    for (int i = 0; i < 8; i++) {
        if (i > 0 && !gaps.empty() && !take(gaps[i - 1])) reject("the spacing is wrong");
        board[i] = std::getchar() - '1';
        if (board[i] < 0 || board[i] > 7) reject("expected a tile from 1 to 8");
        if (std::count(board.begin(), board.begin() + i, board[i]) > 0) reject("a tile is repeated");
    }
    return board;
}

#ifndef HAS_MINUS_ONE
void expect_reachable(const Board& from, const Board& to) {
    if (!shortest_way(from, to).exists) reject("the moves cannot reach this board");
}

#endif
// Any arguments that a judge passes are ignored.
int main() {
#ifdef INPUT_ONE
    expect_reachable(START, read_board("       "));
    expect_line_feed();
#endif
#ifdef INPUT_LIMITED
    while (!take('-')) {
        read_number(0, HIGHEST_LIMIT);
        read_board("   \n   ");
        expect_line_feed();
    }
    if (!take('1')) reject("expected -1");
    expect_line_feed();
#endif
#ifdef INPUT_PAIRS
    do {
        const Board start = read_board("");
        if (!take(' ')) expect_line_feed();
        expect_reachable(start, read_board(""));
        expect_line_feed();
    } while (peek() != EOF);
#endif
#ifdef INPUT_COUNTED
    for (long long left = read_number(1, MOST_CASES); left > 0; left--) {
        read_board("       ");
        expect_line_feed();
    }
#endif
    if (peek() != EOF) reject("expected the end of the input");
    return VALID;
}
