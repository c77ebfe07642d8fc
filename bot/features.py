"""Every feature, in the order of Telegram's command menu."""

from bot.agent.feature import routes as agent
from bot.api.feature import routes as api
from bot.calendar.feature import routes as calendar
from bot.control.feature import routes as control
from bot.household.feature import routes as household
from bot.jobs.feature import routes as jobs
from bot.memory.feature import routes as memory
from bot.onboarding.feature import routes as onboarding
from bot.phone.feature import routes as phone
from bot.quickadd.feature import routes as quickadd
from bot.recall.feature import routes as recall
from bot.reminders.feature import routes as reminders
from bot.transfer.feature import routes as transfer
from bot.turns import routing, worker
from bot.turns.routes import Routes

ROUTES = Routes(
    routing.routes,
    worker.routes,
    reminders,
    memory,
    recall,
    calendar,
    quickadd,
    phone,
    agent,
    jobs,
    control,
    household,
    transfer,
    onboarding,
    api,
)
