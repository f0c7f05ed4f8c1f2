"""The classic rules, slowly and obviously, on a dictionary. Shares no code with the engine."""

DIRECTIONS = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if (dr, dc) != (0, 0)]
HOME_ROWS = {"B": (0, 1), "R": (14, 15)}


def board_of(position):
    rows = enumerate(position.rows)
    return {(r, c): mark for r, row in rows for c, mark in enumerate(row) if mark != "."}


def pair(move):
    return (move.origin.row, move.origin.col), (move.destination.row, move.destination.col)


def legal_moves(board, team, roll):
    moves = []
    for (row, col), owner in board.items():
        for dr, dc in DIRECTIONS:
            for distance in range(1, roll + 1):
                to = row + dr * distance, col + dc * distance
                if owner == team and 0 <= to[0] < 16 and 0 <= to[1] < 16 and board.get(to) != team:
                    moves.append(((row, col), to))
    return moves


def play(board, reserve, origin, destination):
    """Change `board` and `reserve`; return where the victim went and which reserves entered."""

    def send_home(team):
        for square in [(row, col) for row in HOME_ROWS[team] for col in range(16)]:
            if square not in board:
                board[square] = team
                return square
        return None

    mover, victim = board.pop(origin), board.get(destination)
    board[destination] = mover
    returned_to = send_home(victim) if victim else None
    if victim and not returned_to:
        reserve[victim] += 1
    entered = []
    for team in (mover, victim):
        if team and reserve[team] and (square := send_home(team)):
            reserve[team] -= 1
            entered.append((team, square))
    return returned_to, entered
