-- An article's fix or a document's passage, in Markdown. It follows the reply's own words.
ALTER TABLE replies ADD passage text;
