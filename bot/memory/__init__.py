"""Seeing and changing what is stored, with no model: receipts and Undo, /list, /memory and /forget."""
