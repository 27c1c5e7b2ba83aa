"""Each tab's presenter: its figures, sentence, caption and table, made without a widget."""
