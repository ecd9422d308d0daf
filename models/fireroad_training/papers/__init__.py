"""The two published methods that Fireroad is measured against. docs/papers.md describes them."""
