// The tiles in the order in which the input lists them, counted from 0.
using Board = std::array<int, 8>;

// A move fills each place from another: after[i] = before[source[i]].
struct Move {
    std::string name;
    Board source;
};

// BEGIN PROBLEM
#define INPUT_LIMITED
#define OUTPUT_LENGTH_AND_MOVES
#define HAS_LINE_OF_MOVES
#define HAS_MINUS_ONE
#define ACCEPTS_ANY
#define NAMES_RUN_TOGETHER
#define PROTOCOL_TESTLIB
const long long HIGHEST_LIMIT = 2147483647;
const Board START = {{0, 1, 2, 3, 7, 6, 5, 4}};
const std::vector<Move> MOVES = {
    {"A", {{4, 5, 6, 7, 0, 1, 2, 3}}},
    {"B", {{3, 0, 1, 2, 7, 4, 5, 6}}},
    {"C", {{0, 5, 1, 3, 4, 6, 2, 7}}},
};
// END PROBLEM
