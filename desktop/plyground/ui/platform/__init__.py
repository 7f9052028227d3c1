"""The operating system's window, dialogs, clipboard and sound."""
