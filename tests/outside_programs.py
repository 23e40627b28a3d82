"""Small C programs: the starter with one change, and one for each public protocol."""

from noughts.cli.templating import filled

ANSWER = 'printf("bestmove %s\\n", choose(atol(rest)))'

CODINGAME = r"""
#include <stdio.h>
#include <unistd.h>
int main(void) {
    int row, column, count, turns = 0;
    for (;;) {  /* it never exits, even at the end of its input */
        if (scanf("%d %d %d", &row, &column, &count) != 3) continue;
        if (!turns++) usleep(400000);
        fprintf(stderr, "%d %d\n", row, column);
        while (count--) scanf("%d %d", &row, &column);
        printf("%d %d good luck\n", row, column);
        fflush(stdout);
    }
}
"""
# It keeps its own board, and completes a row of its own if it can.
GOMOCUP = r"""
#include <stdio.h>
#include <string.h>
int size, board[20][20];
void move(void) {
    int best = -1, score = -1;
    for (int n = 0; n < size * size; n++) {
        int x = n % size, y = n / size, run = 0;
        while (x - run > 0 && board[x - run - 1][y] == 1) run++;
        if (!board[x][y] && run > score) best = n, score = run;
    }
    board[best % size][best / size] = 1;
    printf("MESSAGE 1,1\r\n%d,%d\r\n", best % size, best / size);
}
int main(void) {
    char line[99];
    int x, y, who;
    while (fgets(line, 99, stdin) && strncmp(line, "END", 3)) {
        if (sscanf(line, "START %d", &size) == 1) puts("OK");
        else if (sscanf(line, "TURN %d,%d", &x, &y) == 2) board[x][y] = 2, move();
        else if (sscanf(line, "%d,%d,%d", &x, &y, &who) == 3) board[x][y] = who;
        else if (!strncmp(line, "BOARD", 5)) memset(board, 0, sizeof board);
        else if (!strncmp(line, "BEGIN", 5) || !strncmp(line, "DONE", 4)) move();
        fflush(stdout);
    }
}
"""


def starter(language="c"):
    return filled(f"bot.{language}", {"variant": "classic", "use": "bot"})


def answering(statement):
    """Return the C starter, with another statement in place of its answer."""
    assert ANSWER in starter()
    return "#include <unistd.h>\n" + starter().replace(ANSWER, f"{{ {statement}; }}")


def folder_for(source, protocol, home):
    (home := home / protocol).mkdir()
    (home / "main.c").write_text(source)
    manifest = f'build = "cc -o bot main.c"\nrun = "./bot"\nprotocol = "{protocol}"'
    (home / "bot.toml").write_text(manifest)
    return home
