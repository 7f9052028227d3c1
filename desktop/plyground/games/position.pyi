from collections.abc import Callable
from typing import Self

from plyground.errors import Illegal
from plyground.games.advice import Advice
from plyground.games.features import FeatureSpec
from plyground.games.game import Game, GameSpec
from plyground.games.inputs import InputSpec
from plyground.games.rng import Rng
from plyground.games.values import Outcome, Side

MAX_GAME_LENGTH: int
WEIGHT_FINENESS: int
"""A learned weight is in these parts of the evaluation's unit."""

class Position:
    """A game in progress. A move is `row * cols + column` from the top left, or `pass_move`."""

    @property
    def spec(self) -> str: ...
    @property
    def parsed_spec(self) -> GameSpec: ...
    @property
    def game(self) -> Game: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def pass_move(self) -> int:
        """`rows * cols`. It is never legal in a game that has no passing."""
    @property
    def to_move(self) -> Side | None:
        """None once the game is over."""
    @property
    def moves(self) -> list[int]:
        """The moves played so far, passes included."""
    @property
    def key(self) -> int:
        """A 64-bit hash of the board, the side to move and any ko or pass just made."""
    @property
    def evaluation_scale(self) -> int:
        """The size of `evaluation()` that amounts to a clear lead."""
    @property
    def top_score(self) -> int:
        """The most that a side can win by, as the solver counts: 1 where only winning matters."""
    @property
    def proof_growth(self) -> float:
        """About how many times more nodes the solver needs for each of `moves_left()`."""
    @property
    def score_unit(self) -> int:
        """The learned evaluation of one point of a score."""
    def cells(self) -> bytes:
        """One `Cell` value for each cell, indexed like the moves."""
    def legal_moves(self) -> list[int]: ...
    def sensible_moves(self) -> list[int]:
        """The legal moves without those that the game knows to be pointless."""
    def why_illegal(self, move: int) -> Illegal | None: ...
    def play(self, move: int) -> None: ...
    def undo(self) -> int:
        """Takes back the last move and returns it."""
    def copy(self) -> Self: ...
    def initial(self) -> Self:
        """A copy with every move taken back."""
    def feature_spec(self) -> FeatureSpec | None:
        """None where there are no weights to learn."""
    def twins(self) -> bytes | None:
        """For each index, as an int32, the lowest that symmetry gives the same weight."""
    def features(self) -> tuple[int, list[tuple[int, int]]]:
        """The stage, and each feature's index and amount, from the view of the side to move."""
    def with_weights(self, weights: bytes, spread: int = 0) -> Self:
        """A copy that the searches judge by these int16 weights. A `spread` turns ProbCut on."""
    def input_spec(self) -> InputSpec | None:
        """None where there is no network to learn."""
    def sight(self) -> tuple[bytes, tuple[float, ...]]:
        """What a network is shown: a uint32 for each cell, a bit for each plane; and the terms."""
    def outcome(self) -> Outcome | None:
        """By the game's full count. Where that must judge the board, only the first call waits."""
    def raw_outcome(self) -> Outcome | None:
        """What the searches see: the board as it stands, with no piece judged dead."""
    def advice(self, has_time: Callable[[], bool]) -> Advice | None:
        """What the game has to say to a player, if anything. It asks `has_time` every few ms."""
    def counts(self) -> tuple[int, int] | None:
        """What each side has gathered (discs, captures), where the game keeps a count."""
    def winning_cells(self) -> list[int]:
        """The cells of the finished line, in order along it, where a line wins the game."""
    def evaluation(self) -> int:
        """The game's guess at how far the first side is ahead, in the game's own unit."""
    def moves_left(self) -> int | None:
        """The most moves, passes aside, that can still come. None where there is no such bound."""
    def playout(self, rng: Rng, *, informed: bool = False) -> tuple[list[int], Side | None]:
        """The moves and the winner of one random game from here. The position stays as it is."""
    def parse_move(self, text: str) -> int: ...
    def format_move(self, move: int) -> str: ...
