"""Mixed traffic through kills and faults, then a check of the ledger."""
