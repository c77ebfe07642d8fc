"""The Redis server as a whole: the private one, its health, and backups."""
