"""Finding what is stored, by words and by meaning."""

from bot.recall import embedding, finding
from bot.turns.routes import Routes

routes = Routes(finding.routes, embedding.routes)
