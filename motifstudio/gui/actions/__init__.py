"""What the menus do: the commands, what they act on, and getting data in and out."""
