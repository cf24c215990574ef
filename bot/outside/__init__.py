"""From tickets to other systems and back: webhooks, and an issue tracker."""
