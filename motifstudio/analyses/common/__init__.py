"""What several analyses share: inputs, settings, wording, and sites as the views show them."""
