"""The one way for a page to ask where to save."""

from collections.abc import Callable
from pathlib import Path

from sayso.errors import InputError
from sayso.system.own_files import require_not_own
from sayso_desktop.pages.page import Page
from sayso_desktop.widgets.files import choose_destination


def save_as(page: Page, title: str, name: str, then: Callable[[Path], object]) -> None:
    """Suggests `name`. `then` never gets a file of Sayso's own."""

    def chosen(path: Path) -> None:
        try:
            require_not_own(path)
        except InputError as error:
            page.fail(error)
        else:
            then(path)

    page.state.access.require(
        page, "Saving files is for the operator.", lambda: choose_destination(page, title, name, chosen)
    )
