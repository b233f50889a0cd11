"""How much of the cost of asking a stand-in is not counted against the student's time."""

# A worker's part of the trips in one call is free up to this many times the call's limit. That is
# tens of thousands of trips for each second, and still ends an endless loop around a stand-in.
FREE_LIMITS = 6
