"""Measurements of the real `keepword` processes, on loopback. Not part of the wheel."""
