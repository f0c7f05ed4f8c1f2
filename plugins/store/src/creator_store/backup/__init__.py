"""The data folder and the database in one file, and putting them back."""
