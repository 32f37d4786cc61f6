/* Sicily 1151, by one breadth-first search over Cantor ranks. */
#include <stdio.h>
#include <string.h>

static const char *moves[3] = {"45670123", "30127456", "05134627"};
static char boards[40320][9] = {"12348765"}, paths[40320][24], seen[40320];

static int rank_of(const char *board) {
    int rank = 0, i, j;
    for (i = 0; i < 8; i++) {
        rank *= 8 - i;
        for (j = i + 1; j < 8; j++) rank += board[j] < board[i];
    }
    return rank;
}

int main(void) {
    int head, tail = 1, move, i, limit;
    char board[9] = "", word[9];
    seen[rank_of(boards[0])] = 1;
    for (head = 0; head < tail; head++) {
        for (move = 0; move < 3; move++) {
            for (i = 0; i < 8; i++) board[i] = boards[head][moves[move][i] - '0'];
            if (seen[rank_of(board)]) continue;
            seen[rank_of(board)] = 1;
            strcpy(boards[tail++], board);
            strcpy(paths[rank_of(board)], paths[rank_of(boards[head])]);
            strncat(paths[rank_of(board)], &"ABC"[move], 1);
        }
    }
    while (scanf("%d", &limit) == 1 && limit != -1) {
        for (i = 0; i < 8; i++) board[i] = scanf("%8s", word) == 1 ? word[0] : 0;
        i = (int)strlen(paths[rank_of(board)]);
        if (i <= limit) printf("%d %s\n", i, paths[rank_of(board)]);
        else puts("-1");
    }
    return 0;
}
