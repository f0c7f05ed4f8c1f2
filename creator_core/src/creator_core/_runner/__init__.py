"""Running agents in worker processes that can be killed."""
