"""Pages that say what the pattern is: its exact counts and comments, or what `life identify` finds."""

from life._analysis.identify import identify_handle
from life.player import stamping
from life.player.dialogs import TEXT_WIDTH, Page, Task, wrapped
from life.player.explorer import Explorer

MOST_COMMENT_CHARACTERS = 50_000


def show_details(explorer: Explorer) -> None:
    game, info = explorer.game, explorer.game.info
    lines = [f"Generation {game.generation}", f"Population {game.population}"]
    if bounds := game.universe.bounds():
        lines.append("Cells from ({}, {}) to ({}, {})".format(*bounds))
    lines += [f"Rule {info.rule}, on the {info.space}, in the {info.engine} engine", ""]
    lines += info.comments[:MOST_COMMENT_CHARACTERS].splitlines()
    title = explorer.title or "This pattern"
    explorer.dialog = Page(title, lambda columns: wrapped(lines, min(columns, 2 * TEXT_WIDTH)))


def identify(explorer: Explorer) -> None:
    """With nothing selected or in hand, it is the whole game, on its own grid."""
    tool, game = explorer.tool, explorer.game.universe
    if isinstance(tool, stamping.Holding):
        title, cells = f"The {tool.noun}, alone on the plane", tool.held().at_origin()
        stamping.check_parts_run_alone(game)
    else:
        title, cells = explorer.title or "This pattern", game.copy()

    def work(task: Task) -> str:
        def keep_going(generations: int) -> bool:
            task.report(f"Identifying it: {generations:,} generations so far...")
            return True

        return str(identify_handle(cells, None, keep_going))

    task = Task(work, "Identifying it...", "It could not be identified", daemon=True)  # a quit does not wait
    explorer.dialog = Page(title, lambda columns: wrapped(task.status.splitlines(), columns), task)
