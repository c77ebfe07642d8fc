"""The /export command and its buttons."""

from bot.turns.exports import send_export
from bot.turns.routes import Routes
from wording.catalogue import N_

routes = Routes()

routes.command("export", N_("Download all your data"))(send_export)
routes.button("export")(send_export)
