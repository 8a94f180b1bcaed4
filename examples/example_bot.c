/* A Gunnery bot that hunts on a checkerboard and fires beside its hits. It does not hide ships.
 *
 *     cc -O2 -o example_bot example_bot.c
 *     gunnery compare density mine --bot mine=./example_bot --games 10000
 */
#include <stdio.h>
#include <string.h>

enum { UNTRIED, TRIED, HIT };

/* Rows and columns count from 1, which leaves a border, so that every cell has four neighbours. */
static char sea[28][28], fresh_sea[28][28];
static int rows, columns;
static unsigned long long state;

/* Knuth's MMIX generator. Unlike rand(), it is the same everywhere. */
static unsigned draw(void) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(state >> 33);
}

/* Your strategy goes here. */
static int worth(int r, int c) {
    if (sea[r - 1][c] == HIT || sea[r + 1][c] == HIT || sea[r][c - 1] == HIT || sea[r][c + 1] == HIT) return 2;
    return (r + c) % 2;
}

/* Prints one of the best untried cells, each as likely as the others. */
static void shoot(void) {
    int best = -1, row = 0, column = 0;
    unsigned ties = 0;
    for (int r = 1; r <= rows; r++) {
        for (int c = 1; c <= columns; c++) {
            if (sea[r][c] != UNTRIED) continue;
            if (worth(r, c) > best) best = worth(r, c), ties = 0;
            if (worth(r, c) == best && draw() % ++ties == 0) row = r, column = c;
        }
    }
    sea[row][column] = TRIED;
    printf("%c%d ", 'A' + row - 1, column);
}

int main(void) {
    static char line[65536];
    char letter;
    int number;
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "board ", 6) == 0) {
            sscanf(line, "board %d %d", &rows, &columns);
        } else if (strncmp(line, "blocked ", 8) == 0) {
            for (char *cell = strchr(line, ' '); cell; cell = strchr(cell + 1, ' ')) {
                if (sscanf(cell, " %c%d", &letter, &number) == 2) fresh_sea[letter - 'A' + 1][number] = TRIED;
            }
        } else if (strcmp(line, "ready?\n") == 0) {
            puts("ready shoot shapes blocked");
        } else if (sscanf(line, "game %llu", &state) == 1) {
            memcpy(sea, fresh_sea, sizeof sea);
        } else if (strncmp(line, "hit ", 4) == 0 && sscanf(line, "hit %c%d", &letter, &number) == 2) {
            sea[letter - 'A' + 1][number] = HIT;
        } else if (sscanf(line, "shoot %d", &number) == 1) {
            while (number-- > 0) shoot();
            putchar('\n');
        }
        fflush(stdout);
    }
    return 0;
}
