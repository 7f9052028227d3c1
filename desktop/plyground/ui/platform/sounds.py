"""Sound effects, synthesized from decaying sine waves."""

import io
import math
import sys
import threading
import wave
from array import array
from queue import SimpleQueue
from typing import NamedTuple

import pygame

SAMPLE_RATE = 22_050
ATTACK = 0.002
"""The seconds over which a tone fades in. Without that, it starts with a pop."""
TAIL = 6
"""The number of decay times after which a tone is inaudible."""


class Tone(NamedTuple):
    start: float
    hertz: float
    decay: float
    """The seconds in which its amplitude falls to about a third."""
    level: float


def _knock(start: float, pitch: float, level: float) -> list[Tone]:
    partials = ((410, 0.018, 0.5), (1130, 0.009, 0.35), (2370, 0.005, 0.25), (3900, 0.003, 0.15))
    return [Tone(start, hertz * pitch, decay, share * level) for hertz, decay, share in partials]


def _tune(*notes: float) -> list[Tone]:
    return [
        Tone(0.18 + 0.11 * index, hertz * harmonic, 0.13 / harmonic, 0.2 / harmonic**2)
        for index, hertz in enumerate(notes)
        for harmonic in (1, 2)
    ]


SOUNDS = {
    "move": _knock(0, 1, 0.6),
    "capture": _knock(0, 1, 0.6) + _knock(0.1, 1.7, 0.25) + _knock(0.16, 2, 0.2),
    "refusal": [Tone(0, 196, 0.035, 0.35), Tone(0.08, 165, 0.045, 0.35)],
    "notice": [Tone(0, 659, 0.06, 0.18), Tone(0.09, 880, 0.08, 0.18)],
    "tick": [Tone(0, 1319, 0.03, 0.25)],
    "win": _tune(523, 659, 784, 1047),
    "loss": _tune(440, 349, 294),
    "end": _tune(523, 784),
}


def wav(name: str) -> bytes:
    tones = SOUNDS[name]
    samples = [0.0] * math.ceil(SAMPLE_RATE * max(tone.start + TAIL * tone.decay for tone in tones))
    for start, hertz, decay, level in tones:
        first = int(start * SAMPLE_RATE)
        for index in range(int(TAIL * decay * SAMPLE_RATE)):
            time = index / SAMPLE_RATE
            envelope = min(time / ATTACK, 1) * math.exp(-time / decay)
            samples[first + index] += level * envelope * math.sin(math.tau * hertz * time)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        writer.writeframes(array("h", (round(32767 * math.tanh(s)) for s in samples)).tobytes())
    return file.getvalue()


def _open_device() -> None:
    if sys.platform == "win32":
        import ctypes

        # With no device, SDL waits eight seconds for one, and pygame holds the GIL meanwhile.
        if not ctypes.windll.winmm.waveOutGetNumDevs():
            raise pygame.error("there is no audio device")
    pygame.mixer.init(buffer=1024)


class SoundPlayer:
    """Plays sounds on its own thread, since opening an audio device can take a long time."""

    def __init__(self) -> None:
        self.problem = ""
        """Why it has fallen silent for good, if it has."""
        self._requests: SimpleQueue[str | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="speaker", daemon=True)
        try:
            self._thread.start()
        except RuntimeError as error:
            self.problem = str(error)

    def play(self, name: str) -> None:
        if self._thread.is_alive():
            self._requests.put(name)

    def close(self) -> None:
        self._requests.put(None)
        if self._thread.is_alive():
            self._thread.join(timeout=1)

    def _serve(self) -> None:
        files: dict[str, bytes] = {}
        try:
            while (name := self._requests.get()) is not None:
                if not pygame.mixer.get_init():
                    _open_device()
                if name not in files:
                    files[name] = wav(name)
                pygame.mixer.Sound(io.BytesIO(files[name])).play()
        except (pygame.error, NotImplementedError) as error:
            self.problem = str(error)
