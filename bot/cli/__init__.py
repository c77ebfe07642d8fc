"""The `keepword` command."""
