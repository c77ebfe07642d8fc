"""Finding records by their words, and keeping the vectors that find them by meaning."""

from store.search.ranking import search

__all__ = ["search"]
