"""Jira Cloud, by version 3 of its REST API."""
