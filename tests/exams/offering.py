"""A scenario's question as an exam poses it, and measures of how fair its choices are."""

from collections import Counter
from dataclasses import replace

from gen.draw.scene import Text
from gen.exams.choices import question_of
from gen.pipeline.jobs import Purpose, job_for
from tests.support import planned


class Posed:
    def __init__(self, scenario, purpose):
        assert scenario.is_sound, scenario.messages
        self.job = job = job_for(scenario, purpose, "print")
        self.problem, self.answer = job.problem, job.kind.solve(job.problem, job.kind.rules)
        self.question = question_of(job.kind, self.answer, job.choices, purpose is Purpose.QUIZ)
        self.choices = self.question.choices

    @property
    def right(self):
        (right,) = (choice for choice in self.choices if choice.is_right)
        return right

    def frame(self, name="question", **style):
        drawing = self.job.kind.draw(name, self.answer, replace(self.job.style, **style))
        return next(iter(drawing.frames))

    def words(self, name="question"):
        return [shape.text for shape in self.frame(name).picture.shapes if isinstance(shape, Text)]

    def printed_mm(self, pixels):
        """At the least height that the question asks for, on a sheet 170 mm wide."""
        scene = self.frame().picture
        return pixels * min(self.question.height_mm / scene.height, 170 / scene.width)


def all_posed(text, purpose=Purpose.WORKSHEET):
    return [Posed(scenario, purpose) for scenario in planned(text)]


def posed(text, purpose=Purpose.WORKSHEET):
    (one,) = all_posed(text, purpose)
    return one


def assert_sound(case, count):
    assert len({choice.text for choice in case.choices}) == len(case.choices) == count
    assert case.right.answers == case.question.answers
    assert not case.question.blanks
    assert not case.question.on_paper


def best_guess(cases, measure):
    """How often the best rule of the form "take the nth by this measure" finds the right choice."""
    wins = Counter()
    for case in cases:
        values = sorted(measure(case, choice) for choice in case.choices)
        own = measure(case, case.right)
        for place, value in enumerate(values):
            wins[place] += (value == own) / values.count(own)
    return max(wins.values()) / len(cases)


def length(case, choice):
    return len(choice.text)
