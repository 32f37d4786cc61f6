// A model solution: one breadth-first search over Cantor ranks, and then a look-up for each case.
#include <algorithm>
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

#include "problem.h"
#include "search.h"

// Every tile is one digit, so this reads them with or without spaces between.
bool read_board(Board& board) {
    for (int& tile : board) {
        char digit = 0;
        if (!(std::cin >> digit)) return false;
        tile = digit - '1';
    }
    return true;
}

void print_answer(const std::vector<int>& moves) {
#ifdef OUTPUT_LENGTH
    std::cout << moves.size() << "\n";
#endif
#ifdef OUTPUT_MOVE_PER_LINE
    std::cout << moves.size() << "\n";
    for (int move : moves) std::cout << MOVES[move].name << "\n";
#endif
#ifdef OUTPUT_LENGTH_AND_MOVES
    std::cout << moves.size();
#ifdef INPUT_LIMITED
    if (!moves.empty()) std::cout << "  ";
#else
#ifdef HAS_EMPTY_LINE
    std::cout << "\n";
#else
    if (!moves.empty()) std::cout << "\n";
#endif
#endif
#endif
#ifdef HAS_LINE_OF_MOVES
#ifdef NAMES_RUN_TOGETHER
    for (int move : moves) std::cout << MOVES[move].name;
#else
    for (std::size_t i = 0; i < moves.size(); i++) {
        std::cout << (i > 0 ? " " : "") << MOVES[moves[i]].name;
    }
#endif
    std::cout << "\n";
#endif
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
#ifdef INPUT_ONE
    Board target{};
    if (read_board(target)) print_answer(shortest_way(START, target).moves);
#endif
#ifdef INPUT_LIMITED
    long long limit = 0;
    Board target{};
    while (std::cin >> limit && limit != -1 && read_board(target)) {
        const Way way = shortest_way(START, target);
        if (way.exists && static_cast<long long>(way.moves.size()) <= limit) {
            print_answer(way.moves);
        } else {
            std::cout << "-1\n";
        }
    }
#endif
#ifdef INPUT_PAIRS
    Board start{};
    Board target{};
    while (read_board(start) && read_board(target)) {
        print_answer(shortest_way(start, target).moves);
    }
#endif
#ifdef INPUT_COUNTED
    int count = 0;
    std::cin >> count;
    Board board{};
    for (int i = 0; i < count && read_board(board); i++) {
        // Moves are one-way, and this problem asks for the way back.
        const Way way = shortest_way(board, START);
        if (way.exists) {
            print_answer(way.moves);
        } else {
            std::cout << "-1\n";
        }
    }
#endif
    return 0;
}
