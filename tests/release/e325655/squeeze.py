def choose_move(position):
    def replies(move):
        position.play(move)
        count = len(position.legal_moves())
        position.undo()
        return count

    return min(position.legal_moves(), key=replies)
