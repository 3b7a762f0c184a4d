"""The lab as one HTML file: the pages' own boards, in a frame of kit parts. offline.js shows them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from lsq_core import InputError
from lsq_core.limits import MAX_DRAGGED_POINTS
from lsq_ui import settings
from lsq_ui.boards.board import Board
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.boards.document import block, html_file
from lsq_ui.boards.pages import declared_page, faulty_pages, page_names, title_of
from lsq_ui.boards.parts import Part, as_json, tag
from lsq_ui.boards.view import View
from lsq_ui.catalogue import LANGUAGES, current_texts, speaking, t, texts_in
from lsq_ui.figures.controls import Button, Link
from lsq_ui.figures.layout import Bar
from lsq_ui.figures.share import KeyList, ShareLink
from lsq_ui.figures.text import Span, Text
from lsq_ui.lab.configuration import configuration
from lsq_ui.lessons.built_in import BUILT_IN
from lsq_ui.lessons.heading import step_heading
from lsq_ui.lessons.lesson import OWN, Lesson
from lsq_ui.lessons.step import Step

STYLES = Path(__file__).with_name("offline.css")
IN_LESSON = settings.present | settings.lesson.defined


def _tool(action: str, label: str, icon: str) -> Part:
    return Button(label, action=action, icon=icon, icon_only=True)


def _header(page: str, pages: tuple[str, ...], leads_on: bool = False) -> Part:
    """`leads_on` says that the board below has buttons of its own to walk the lesson."""
    tabs = (tag("li", Link(title_of(name), name), aria_current=name == page and "page") for name in pages)
    lecture = tag(
        "div",
        _tool("previous-beat", t("shell.previous_beat"), "previous"),
        tag("span", css="lesson-place"),
        _tool("next-beat", t("shell.next_beat"), "next"),
        _tool("fullscreen", t("shell.fullscreen"), "fullscreen"),
        css="tools",
        when=settings.present if leads_on else IN_LESSON,
    )
    following = texts_in(LANGUAGES[(LANGUAGES.index(current_texts().language) + 1) % len(LANGUAGES)])
    name, language_tag = following("shell.language_name"), following("shell.language_tag")
    tools = tag(
        "div",
        lecture,
        Button(name, action="language", style="icon-button", lang=language_tag),
        _tool("theme", t("shell.theme"), "theme"),
        _tool("share", t("shell.share.title"), "share"),
        _tool("present", t("shell.present"), "present"),
        _tool("keys", t("shell.keys.title"), "keys"),
        css="tools",
    )
    menu = tag("nav", tag("ul", *tabs), aria_label=t("shell.pages"))
    return tag("header", tag("strong", t("shell.product")), menu, tools, when=~settings.embed)


def _said(page: str, name: str, key: str) -> str:
    """The page's variable of this name, or else its text in the catalogue."""
    texts = current_texts()
    words = declared_page(page, texts.language).get(name)
    return words if isinstance(words, str) else texts.entries.get(f"{page}.{key}", "")


def _question(page: str) -> str:
    return _said(page, "question", "question") or title_of(page)


def _heading(page: str) -> Part:
    hint = Text(_said(page, "hint", "try"), when=~settings.present)
    return tag("div", tag("h1", _question(page)), hint, css="heading")


def _onward(page: str, pages: tuple[str, ...]) -> Part:
    following = pages[(pages.index(page) + 1) % len(pages)]
    takeaway = _said(page, "takeaway", "takeaway")
    return tag(
        "footer",
        tag("p", Span(t("shell.takeaway"), style="best"), " ", takeaway) if takeaway else None,
        Link(t("shell.next", question=_question(following)), following),
        when=~IN_LESSON & ~settings.embed,
    )


def _dialog(name: str, contents: Part) -> Board:
    title = tag("h2", t(f"shell.{name}.title"), id="dialog-title")
    close = _tool("close-dialog", t("board.close"), "close")
    return Board(Bar(title, close, spread=True), contents, height="content")


def _lesson_screens(name: str, lesson: Lesson, pages: tuple[str, ...]) -> dict[str, list[Board]]:
    """All its captions as one board, and the boards that its steps bring."""
    steps = lesson.clicks.values()
    headings = [
        step_heading(step, "" if step.board else _question(step.page), when=settings.beat == step.name)
        for step in steps
        if step.caption or step.question
    ]
    own = {
        f"step.{name}.{step.name}": [
            Board(_header(step.page, pages, bool(step.screen)), height="content"),
            step.board(),
        ]
        for step in steps
        if step.board
    }
    return {f"captions.{name}": [Board(tag("div", *headings), height="content")], **own}


def _screens(pages: tuple[str, ...]) -> dict[str, list[Board]]:
    """The boards of each page, from the top down, and of each dialog."""
    language = current_texts().language
    screens = {
        f"page.{page}": [
            Board(_header(page, pages), height="content"),
            Board(_heading(page), height="content"),
            declared_page(page, language)["board"],
            Board(_onward(page, pages), height="content"),
        ]
        for page in pages
    }
    for name, lesson in BUILT_IN.items():
        screens |= _lesson_screens(name, lesson, pages)
    dialogs = {"share": ShareLink(), "keys": KeyList(pages)}
    return screens | {f"dialog.{name}": [_dialog(name, part)] for name, part in dialogs.items()}


def _blocks(build: Callable[[], dict[str, list[Board]]]) -> tuple[dict[str, str], frozenset[str]]:
    """These screens in every language, as blocks by id, and the kinds of figure in them."""
    screens: dict[str, list[Board]] = {}
    for language in LANGUAGES:
        with speaking(language):
            screens |= {f"{name}.{language}": boards for name, boards in build().items()}
    blocks = {
        id: block(
            id, f"[{','.join(each.drawing for each in boards)}]", can_wait=id.startswith("step.guided.")
        )
        for id, boards in screens.items()
    }
    return blocks, frozenset().union(*(each.part.kinds for boards in screens.values() for each in boards))


@cache
def _contents(pages: tuple[str, ...]) -> tuple[dict[str, str], frozenset[str]]:
    """What is the same in every file."""
    return _blocks(lambda: _screens(pages))


def _can_show(step: Step) -> bool:
    return bool(step.board or declared_page(step.page, "en"))


def _with_board(step: Step, data: Dataset) -> Step:
    """A page whose board cannot show every view makes one for this step, in `board_for(view)`."""
    view = View(lambda: step.data or data, step.settings, settings.DECLARED)
    boards = {}
    for language in LANGUAGES if not step.board else ():
        with speaking(language):
            boards[language] = declared_page(step.page, language).get("board_for", lambda _: None)(view)
    if not boards.get("en"):
        return step
    return replace(step, board=lambda: boards[current_texts().language])


def obstacle() -> str:
    """Why no file can be made, if none can. A download button has no way to say so afterwards."""
    faulty = ", ".join(f"pages/{name}.py" for name in faulty_pages())
    return faulty and t("shell.share.faulty_page", names=faulty)


def steps_left_out(lesson: Lesson) -> list[int]:
    """The numbers of those that need Python."""
    return [number for number, step in enumerate(lesson.steps, 1) if not _can_show(step)]


def _offline_part(lesson: Lesson) -> Lesson:
    """The steps that remain keep their names in links."""
    named = (replace(step, name=step.name or str(number)) for number, step in enumerate(lesson.steps, 1))
    if steps := list(filter(_can_show, named)):
        return replace(lesson, steps=steps)
    raise InputError("lesson.nothing_offline")


def offline_file(data: Dataset | None = None, language: str = "", lesson: Lesson | None = None) -> str:
    """The file's text. With no language, it follows each reader's browser.

    With no data it has the example, or a lesson's first if every step brings its own.
    """
    own = lesson and _offline_part(lesson)
    data = data or (own.data_sets[0] if own and all(step.data for step in own.steps) else DEFAULT)
    if data.m > MAX_DRAGGED_POINTS:
        raise InputError("offline.too_many_rows", {"count": data.m, "limit": MAX_DRAGGED_POINTS})
    data = data.in_link_form()
    pages = tuple(name for name in page_names() if declared_page(name, "en"))
    blocks, kinds = _contents(pages)
    if own:
        own = replace(own, steps=[_with_board(step, data) for step in own.steps])
        more_blocks, more_kinds = _blocks(partial(_lesson_screens, OWN, own, pages))
        blocks, kinds = blocks | more_blocks, kinds | more_kinds
    titles = {}
    for each in LANGUAGES:
        with speaking(each):
            titles[each] = {page: title_of(page) for page in pages}
    absent = {*page_names()} - {*pages}
    given = configuration(data, absent, own) | {"pages": pages, "titles": titles, "language": language}
    # The first plot waits only for what stands before the script.
    opening = [f"page.{pages[0]}.{each}" for each in ([language] if language else LANGUAGES)]
    before = [
        f"<style>{STYLES.read_text(encoding='utf-8')}</style>\n",
        block("configuration", as_json(given)),
    ]
    texts = texts_in(language or "en")
    return html_file(
        texts("shell.product"),
        texts("shell.language_tag"),
        "lab/offline.js",
        kinds,
        [*before, *(blocks[id] for id in opening)],
        [text for id, text in blocks.items() if id not in opening],
    )
