"""The page's server, in a process of its own, asked as the page would ask it."""

import json
import os
import signal
import subprocess
import sys
import urllib.request

import pytest

SETUP = {"rules": {"graph": None, "position": "", "solve": None}, "moves": "", "strategy": None, "page": ""}


class Page:
    def __init__(self, script):
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"import plytree\nfrom games import *\n{script}\nprint('after')"],
            cwd=os.path.dirname(__file__),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()
        self.greeting = self.ask("hello", None)
        self.setup = {**SETUP, "rules": {**SETUP["rules"], "game": self.greeting["game"]}}

    def ask(self, question, contents):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.address + "ask", json.dumps({question: contents}).encode()) as response:
            return json.load(response)

    def inspect(self, *line):
        return self.ask("inspect", {"setup": self.setup, "line": line, "seed": 0})

    def start(self, strategy, **fields):
        return self.ask("search", {"setup": self.setup, "strategy": strategy, "fields": fields, "level": None})

    def finish(self, number, question="poll"):
        while True:
            news = self.ask(question, number)
            if "error" in news or news["is_over"]:
                return news

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        out, err = self.process.communicate()
        assert (self.process.returncode, out) == (0, "after\n"), err
        return err


@pytest.fixture
def serve():
    pages = []

    def start(script):
        pages.append(Page(script))
        return pages[-1]

    yield start
    for page in pages:
        page.process.kill()
        page.process.communicate()


def test_a_shipped_game_opens_at_its_moves_with_its_board(serve):
    page = serve("plytree.explore(plytree.Tree('connect4').play('4 4'), 'mtdf', depth=5, open_browser=False)")

    assert (page.greeting["moves"], page.greeting["strategies"]) == ("4 4", ["mtdf"])
    assert page.inspect("1")["portrait"]["board"]["pieces"] == [[0, 0, ""]]
    page.interrupt()


def test_a_python_game_answers_clicks_during_a_search_and_ctrl_c_ends_both(serve):
    page = serve("plytree.explore(plytree.Tree(Endless()), open_browser=False)")
    number = page.start("minimax", depth="200")

    while page.ask("poll", number)["told"]["visits"] < 1000:
        first = page.inspect()["node"]["moves"][0]["text"]
        assert page.inspect(first)["portrait"]["board"] is None
    assert not page.ask("poll", number)["is_over"]
    assert "is stopped" in page.finish(number, "stop")["told"]["steps"][-1]["text"]

    page.start("minimax", depth="200")
    page.interrupt()


def test_a_python_strategy_is_watched_on_a_view(serve):
    page = serve("""
@plytree.strategy
def first(run):
    @run.visits
    def visit(node):
        return 0, [next(node.children()).move]
    run.deepen(lambda depth: visit(run.root))
plytree.explore(plytree.Tree('connect4').filter(lambda node: node.move != '4'), open_browser=False)
""")

    assert "It chooses 3" in page.finish(page.start("first"))["told"]["steps"][-1]["text"]
    page.interrupt()


def test_an_exception_in_a_rule_is_shown_and_the_page_carries_on(serve):
    page = serve("""
class Broken(Sticks):
    def play(self, move):
        raise KeyError('no such stick')
plytree.explore(plytree.Tree(Broken(5)), open_browser=False)
""")
    first = page.inspect()["node"]["moves"][0]["text"]

    assert "no such stick" in page.inspect(first)["error"]["message"]
    assert "no such stick" in page.finish(page.start("pvs"))["error"]["message"]
    assert page.inspect()["node"]["moves"]
    assert "Traceback" in page.interrupt()
