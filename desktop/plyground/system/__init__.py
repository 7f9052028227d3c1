"""What Plyground needs of the operating system: folders, files, the log, processes and threads."""
