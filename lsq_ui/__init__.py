"""Boards: figures and controls that follow the hand, declared in Python. docs/pages.md shows how."""

from lsq_ui.boards.board import Board
from lsq_ui.boards.cuts import Cut, curvatures
from lsq_ui.boards.functions import (
    as_exact,
    b,
    cos,
    exp,
    first,
    larger,
    ln_y,
    log,
    place_value,
    rounded,
    sin,
    smaller,
    sqrt,
    sums,
    total,
    w,
    x,
    x_axis,
    y,
    y_axis,
)
from lsq_ui.boards.lines import Line, log_linear_line, minimum
from lsq_ui.boards.pages import board, built_once
from lsq_ui.boards.parts import Part
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.stand_in import StandIn
from lsq_ui.boards.values import BoardError, Value, where
from lsq_ui.boards.view import View
from lsq_ui.catalogue import t
from lsq_ui.figures.contours import Contours
from lsq_ui.figures.controls import Button, Choice, Field, Link, PenaltySlider, Slider, Steps, Switch, Tools
from lsq_ui.figures.formula import Equation, Formula, Formulas, Inline
from lsq_ui.figures.layout import AtRest, Bar, Column, Columns, Details, Grid, Panel, Row, SelfStudy
from lsq_ui.figures.readouts import Reading, Readout, Readouts, Scores
from lsq_ui.figures.residuals import Residuals
from lsq_ui.figures.run import LossCurve, Player, RateControl
from lsq_ui.figures.run.batches import Batches
from lsq_ui.figures.run.descent import Problem, Run, told_apart, without_noise
from lsq_ui.figures.scatter import Curve, Scatter, no_best_line, tied_lines
from lsq_ui.figures.scene import Scene
from lsq_ui.figures.sheet import Sheet, WorkedOn
from lsq_ui.figures.sheet.passages import Reference
from lsq_ui.figures.slice import Slice, Turn
from lsq_ui.figures.squares import SquaresAddUp
from lsq_ui.figures.surface import Surface
from lsq_ui.figures.table import Table
from lsq_ui.figures.text import (
    Heading,
    Number,
    Points,
    Remark,
    Span,
    Spoken,
    Text,
    Words,
    as_fraction,
    briefly,
    exactly,
    fraction_beside,
    labelled,
)
from lsq_ui.figures.walk import Walk
from lsq_ui.lessons.lesson import Lesson
from lsq_ui.lessons.step import Question, Step
