
const int BOARDS = 40320;  // 8!

// The Cantor rank: how many boards come before this one in dictionary order. Each smaller tile to
// the right of place i stands for (7 - i)! such boards, and Horner's rule multiplies that in.
int rank_of(const Board& board) {
    int rank = 0;
    for (int i = 0; i < 8; i++) {
        int smaller_after = 0;
        for (int j = i + 1; j < 8; j++) {
            if (board[j] < board[i]) smaller_after++;
        }
        rank = rank * (8 - i) + smaller_after;
    }
    return rank;
}

Board after(const Board& before, const Move& move) {
    Board board{};
    for (int i = 0; i < 8; i++) board[i] = before[move.source[i]];
    return board;
}

// Moves never look at what a tile is called. So the way from `from` to `to` is also the way from
// 0 1 2 3 4 5 6 7 to this board, in which each tile is called by its place in `from`.
Board renamed(const Board& from, const Board& to) {
    Board place{};
    for (int i = 0; i < 8; i++) place[from[i]] = i;
    Board board{};
    for (int i = 0; i < 8; i++) board[i] = place[to[i]];
    return board;
}

// How a board was first reached.
struct Arrival {
    bool is_seen = false;
    int parent_rank = 0;
    int move = 0;
};

// Breadth-first search from 0 1 2 3 4 5 6 7. Boards leave the queue in order of distance, so the
// first arrival is by a shortest way. Moves are tried in order, so it is also the first such way.
std::vector<Arrival> search() {
    std::vector<Arrival> arrivals(BOARDS);
    std::queue<Board> queue;
    arrivals[0].is_seen = true;
    queue.push({{0, 1, 2, 3, 4, 5, 6, 7}});
    while (!queue.empty()) {
        const Board board = queue.front();
        queue.pop();
        const int rank = rank_of(board);
        for (int move = 0; move < int(MOVES.size()); move++) {
            const Board child = after(board, MOVES[move]);
            Arrival& arrival = arrivals[rank_of(child)];
            if (arrival.is_seen) continue;
            arrival = {true, rank, move};
            queue.push(child);
        }
    }
    return arrivals;
}

struct Way {
    bool exists = false;
    std::vector<int> moves;
};

Way shortest_way(const Board& from, const Board& to) {
    // The search is done once, and serves every case.
    static const std::vector<Arrival> arrivals = search();
    int rank = rank_of(renamed(from, to));
    Way way;
    way.exists = arrivals[rank].is_seen;
    while (way.exists && rank != 0) {
        way.moves.push_back(arrivals[rank].move);
        rank = arrivals[rank].parent_rank;
    }
    // Following the parents gave the last move first.
    std::reverse(way.moves.begin(), way.moves.end());
    return way;
}
