"""The system's clipboard, which may be missing or busy."""

import logging

import pygame

log = logging.getLogger(__name__)


def get() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError) as error:
        log.info("The clipboard could not be read: %s", error)
        return ""


def put(text: str) -> bool:
    try:
        pygame.scrap.put_text(text.replace(chr(0), " "))
    except pygame.error as error:
        log.info("The clipboard could not be written: %s", error)
        return False
    return True
