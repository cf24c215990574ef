"""The library of documents: from files and sites to passages that search can find."""
