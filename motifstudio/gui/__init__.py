"""The window, its actions and forms, background jobs and the shared selection."""
