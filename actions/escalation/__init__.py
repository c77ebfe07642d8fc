"""Reaching a person when Telegram is not enough: a second channel, and a member whom they chose."""
