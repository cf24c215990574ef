"""Judgement: the workflow, its policy, memory and engines. Knows nothing of Slack."""
