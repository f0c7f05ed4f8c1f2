"""What frontends drive: seats, undo and the view model."""
