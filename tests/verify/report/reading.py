"""Reads a page back with a parser that is not ours."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt


class Page(HTMLParser):
    """The elements of an HTML text, and the words that a reader sees."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.words, self.unseen = [], [], False
        self.feed(html)
        self.text = " ".join("".join(self.words).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self.unseen = tag in ("script", "style")
        self.words.append(" " if tag in ("td", "dd") else "")

    def handle_endtag(self, tag):
        self.unseen = False

    def handle_data(self, data):
        self.words.append("" if self.unseen else data)

    def tags(self):
        return [tag for tag, _ in self.elements]

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.elements if attribute in attrs]


def read(path):
    """An HTML or a Markdown file, as a browser would get it."""
    text = path.read_text(encoding="utf-8")
    return Page(MarkdownIt().enable("table").render(text) if path.suffix == ".md" else text)
