"""Steps back to where the game has never been, by searching for a parent."""

from life.player.dialogs import Page, Task, wrapped
from life.player.explorer import Explorer


def find_parent(explorer: Explorer) -> None:
    """The parent is an edit, so an undo brings its child back."""
    game, child = explorer.game, explorer.game.universe.copy()

    def work(task: Task) -> str:
        from life._universe.universe import handle_of  # these would slow the start
        from life.search.plan import Plan
        from life.search.problems import DEFAULT_MARGIN, Parent
        from life.search.runner import Search
        from life.search.templates import PLAIN

        search = Search(Parent(child, 1, DEFAULT_MARGIN, None, PLAIN), Plan())
        search.progress = lambda text: task.report(f"Looking for one: {text}...")
        result = search.run()
        if not result.patterns:
            return str(result)
        parent = handle_of(result.patterns[0])
        parent.set_rule(child.rule())  # with its marks, if it has any
        parent.set_text(child.info().name, child.info().comments)
        task.then = lambda: game.edit(lambda universe: universe.become(parent))
        return "this is one of its parents: n steps to it again"

    game.pause()
    task = Task(work, "Looking for one...", "None could be sought", daemon=True)
    explorer.dialog = Page("A parent", lambda columns: wrapped(task.status.splitlines(), columns), task)
