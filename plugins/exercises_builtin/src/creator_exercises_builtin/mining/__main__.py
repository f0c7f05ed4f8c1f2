"""`python -m creator_exercises_builtin.mining`."""

from creator_exercises_builtin.mining.command import main

if __name__ == "__main__":
    raise SystemExit(main())
