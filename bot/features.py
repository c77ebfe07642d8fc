"""Every feature. Their order here decides neither which reader wins (`Stage`) nor the menu (`bot.cards.commands`)."""

from bot.chat.agent.feature import routes as agent
from bot.chat.agent_oversight.feature import routes as agent_oversight
from bot.chat.api_clients.feature import routes as api_clients
from bot.chat.calendar.feature import routes as calendar
from bot.chat.day.feature import routes as day
from bot.chat.deadlines.feature import routes as deadlines
from bot.chat.escalation.feature import routes as escalation
from bot.chat.household.feature import routes as household
from bot.chat.jobs.feature import routes as jobs
from bot.chat.language.feature import routes as language
from bot.chat.memory.feature import routes as memory
from bot.chat.messages.feature import routes as messages
from bot.chat.onboarding.feature import routes as onboarding
from bot.chat.quickadd.feature import routes as quickadd
from bot.chat.recall.feature import routes as recall
from bot.chat.reminders.feature import routes as reminders
from bot.chat.todos.feature import routes as todos
from bot.chat.transfer.feature import routes as transfer
from bot.chat.triggers.feature import routes as triggers
from bot.mail.feature import routes as mail
from bot.port import routes as api
from bot.turns import damage_notices, questions, reading, receipts, routing, worker
from bot.turns.routes import Routes

ROUTES = Routes(
    routing.routes,
    reading.routes,
    worker.routes,
    damage_notices.routes,
    reminders,
    day,
    escalation,
    receipts.routes,
    questions.routes,
    todos,
    deadlines,
    triggers,
    language,
    memory,
    recall,
    calendar,
    quickadd,
    messages,
    agent,
    jobs,
    agent_oversight,
    household,
    transfer,
    api_clients,
    onboarding,
    mail,
    api,
)
