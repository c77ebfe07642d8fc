"""What the bot says about exports and imports."""

EXPORT_CAPTIONS = {
    "json": "📦 Everything of yours. Send this file to any Keepword to bring it back.",
    "ics": "📅 Your to-dos and events, for a calendar app.",
    "csv": "📊 Your to-dos, for a spreadsheet.",
}
EXPORT_LABELS = {"ics": "📅 As .ics", "csv": "📊 As CSV"}
EXPORT_USAGE = "Send /export for everything, /export ics for a calendar app, or /export csv for a spreadsheet."
EXPORT_TOO_LARGE = (
    "Your export is larger than the 50 MB that Telegram lets me send. Run `keepword export` on the server."
)
