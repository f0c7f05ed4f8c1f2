"""Running a match of any game: seats, revisions, computers and what is stored."""
