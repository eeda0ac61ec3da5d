"""A first try at Life, with one of the usual mistakes in it. It reads a board of # and . from stdin."""

import sys

Board = list[list[bool]]


def live_neighbours(board: Board, row: int, col: int) -> int:
    rows = range(max(row - 1, 0), min(row + 2, len(board)))
    cols = range(max(col - 1, 0), min(col + 2, len(board[0])))
    return sum(board[r][c] for r in rows for c in cols if (r, c) != (row, col))


def next_generation(board: Board) -> Board:
    new = board.copy()
    for row in range(len(board)):
        for col in range(len(board[0])):
            count = live_neighbours(board, row, col)
            new[row][col] = count == 3 or (count == 2 and board[row][col])
    return new


def main() -> None:
    board = [[symbol == "#" for symbol in line] for line in sys.stdin.read().split()]
    for generation in range(10):
        print(f"Generation {generation}")
        for row in board:
            print(" ".join("#" if alive else "." for alive in row))
        board = next_generation(board)


if __name__ == "__main__":
    main()
