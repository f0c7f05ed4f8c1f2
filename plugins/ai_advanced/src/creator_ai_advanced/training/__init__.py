"""Making the weights file: `python -m creator_ai_advanced.training`."""
