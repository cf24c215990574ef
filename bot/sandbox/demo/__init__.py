"""`tellonce demo`: a web page on the local Slack, with the real bot behind it."""
