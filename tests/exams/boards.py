"""What the tests of the questions on arrays, squares, boards and traces share."""

from dataclasses import replace

from gen.draw.page import Style
from gen.draw.scene import Rect, Text
from gen.draw.theme import THEMES
from gen.exams.choices import question_of
from tests.support import planned

PAPER = Style(THEMES["print"], is_for_a_sheet=True)
SCREEN = replace(PAPER, has_blanks=False)


class Asked:
    def __init__(self, scenario):
        assert scenario.is_sound, scenario.messages
        self.kind = scenario.kind
        self.answer = self.kind.solve(scenario.problem, self.kind.rules)
        self.open = self.kind.question(self.answer)

    def choices(self, count=4):
        """Of which exactly one is right, and no two are alike."""
        question = question_of(self.kind, self.answer, count, must_be_typed=False)
        assert len({each.text for each in question.choices}) == count
        assert [each.answers for each in question.choices if each.is_right] == [question.answers]
        return question.choices

    def in_an_lms(self):
        return question_of(self.kind, self.answer, None, must_be_typed=True)

    def scene(self, style=PAPER, name="question"):
        return next(iter(self.kind.draw(name, self.answer, style).frames)).picture

    def words(self, style=PAPER, name="question"):
        return [each.text for each in self.scene(style, name).shapes if isinstance(each, Text)]

    def boxes(self, style=PAPER):
        """The left edges of the empty boxes: a cell's own are longer, and dashes shorter."""
        scene = self.scene(style)
        edges = [
            s.box for s in scene.shapes if isinstance(s, Rect) and s.colour == style.theme.line
        ]
        upright = [box for box in edges if box.width == 2 and 25 < box.height < scene.cell - 4]
        return sorted(upright, key=lambda box: (box.y, box.x))[::2]

    def box_mm(self):
        return min(box.height for box in self.boxes()) * self.open.height_mm / self.scene().height


def asked(text):
    (scenario,) = planned(text)
    return Asked(scenario)


def dealt(text, count):
    return [Asked(each) for each in planned(f"id: q\ncount: {count}\n{text}", seed=7)]


def share_standing_out(all_choices, measure):
    """How often a student who picks the most, or else the least, is right. Ties are shared."""
    wins = {max: 0, min: 0}
    for choices in all_choices:
        for pick in wins:
            best = pick(map(measure, choices))
            tied = [each.is_right for each in choices if measure(each) == best]
            wins[pick] += sum(tied) / len(tied)
    return max(wins.values()) / len(all_choices)


def length(choice):
    return len(choice.text)
