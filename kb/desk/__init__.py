"""What staff work from: the roster, lists, alarms and outbreaks."""
