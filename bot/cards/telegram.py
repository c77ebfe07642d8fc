"""What is said at the edge to Telegram, outside any turn."""

NOT_YOURS = "This assistant is private."
STRANGER_NOTICE = (
    "This is a private assistant. Your Telegram id is {user}, in case its owner wants to add you. "
    "If you opened an invitation, it has expired or been used."
)
TOO_FAST = (
    "That is more than {limit} messages in a minute, so I am skipping the rest of them. "
    "Wait a minute, then send those again."
)

OUTAGE = (
    "⚠️ I can't save anything just now, because {cause}. What I confirmed is safe. "
    "New messages and reminders wait, and I'll catch up by myself once that is mended."
)
DISK_FULL = "the server's disk is full"
STORE_DOWN = "my database (Redis) is down or full"

TOO_BIG = "Telegram lets bots download files of up to {megabytes} MB, and this one is larger."
FILE_GONE = "Telegram no longer has that file. Send it again."
DOWNLOAD_FAILED = "I could not get the file from Telegram just now."

COULD_NOT_SEND = "⚠️ Telegram would not take a message of mine ({why}). It began: {opening}"
WHOLE_TEXT_ATTACHED = "…\n\nThe whole text is in this file."
SHARE_LOCATION = "📍 Share my location"
LOCATION_HINT = "Or share your location with the key below."
