"""What Keepword can do, for the model. `tests/recall/test_knowing_itself.py` holds this against the real commands."""

from collections.abc import Mapping

from store.words import terms

# In every request.
IN_BRIEF = """To move from Todoist or another app, the user sends its export file here; /export goes the other way. \
You take voice, photos and files. For anything else about this app, read guide; never guess a feature."""

APPS = ("Todoist", "TickTick", "Trello", "Notion", "Taskwarrior", "Outlook")
TOPICS = (
    f"To import tasks when moving or switching from another app ({', '.join(APPS)}, Google Tasks, Keep or Calendar, "
    "todo.txt, a spreadsheet), send its export file to this chat, check the preview and tap Import.",
    "To download, back up or export your data, send /export, /export csv or /export ics. /forget erases it all.",
    "Every change gets a receipt with an Undo button. /undo takes back the last one, for seven days.",
    "Reminders can repeat, nag until done, and be snoozed, skipped or paused.",
    "A reminder can wait for a trigger: arriving at a place or leaving it (a location saved from a pin, see /places), "
    "the weather, a reply in the user's own Telegram chats or to a sent mail, or a webhook. What is not set up yet "
    "says how.",
    "It can read one email folder or inbox for each member, once the owner has run `keepword setup mail`. Invitations, "
    "bookings and requests there come as cards; /mail lists them. It sends no mail.",
    "/plan fits the day's to-dos into free time, /now picks one, /habits counts streaks and missed doses, and /hush "
    "is do not disturb. “Spread my overdue tasks” gives a backlog new days.",
    "To-dos have lists, sections, tags, priorities, subtasks and deadlines. A number on /list opens one.",
    "A partner, wife, husband or family member can use it too: to add them to the household, the owner sends /invite. "
    "Members can /share a list, remind each other, hand tasks over, take or swap turns, and keep a family "
    "calendar whose events ring for chosen members.",
    "To change the time zone, send /timezone and a city. /settings has quiet hours and the daily brief.",
    "Voice messages, photos, documents and forwarded messages can be sent to this chat.",
    "It can speak English, Spanish, German, French, Portuguese, Russian and Italian: /language switches the cards and "
    "buttons. Answers come in any language.",
    "There is an app, a web page for lists and the day: `keepword app` on the server prints a link for a browser. "
    "It opens inside Telegram once the owner sets KEEPWORD_PUBLIC_URL.",
    "An important reminder nags, then goes by email or push notification if the owner has set KEEPWORD_APPRISE_URLS, "
    "then tells the member chosen with /contact.",
    "To sync or connect a Google, Outlook or iCloud calendar, send its feed link and ask to subscribe; it is "
    "read-only. The owner can set up CalDAV.",
    "Alerts ring before every meeting of one calendar or all: say how long before, or tap Alerts under /calendar.",
)
# The menu has no words for these.
UNLISTED = {
    "start": "The welcome",
    "invite": "A link that lets somebody join the household",
    "unshare": "Stop sharing a list",
    "job": "Do something in the background",
    "remind": "Set a reminder, also in a group",
}
SHARED_TERMS = 2


def guide(commands: Mapping[str, str]) -> str:
    """The whole guide as text for the model. `commands` has the menu's words for each command, or ""."""
    listed = (f"/{name}: {summary or UNLISTED.get(name, '')}" for name, summary in commands.items())
    return "\n".join([*TOPICS, "Commands that the user can send:", *listed])


def guide_lines_for(question: str) -> list[str]:
    """The guide's line that a question is plainly about, if any. In the prompt, it spares the model a call."""
    asked = set(terms(question))
    shared, topic = max((len(asked.intersection(terms(topic))), topic) for topic in TOPICS)
    if asked.intersection(terms(" ".join(APPS))):
        return [f"This app: {topic if 'calendar' in asked and shared >= SHARED_TERMS else TOPICS[0]}"]
    return [f"This app: {topic}"] if shared >= max(SHARED_TERMS, len(asked) / 2) else []
