"""Moving one person's data in and out from the command line."""
