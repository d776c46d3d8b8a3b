from gen.core.faults import Unavailable
from gen.core.words import counted, listed
from gen.draw.drawing import Drawing, single
from gen.draw.page import Style
from gen.kinds.cannon import wording
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.plots import aims_plot, angles_plot, flight_plot, map_plot, trajectory_plot
from gen.kinds.cannon.wording import degrees


def target(answer: CannonAnswer, style: Style) -> Drawing:
    scene = map_plot.from_above(answer, style, answer.fired, reveal=True)
    return single(scene, f"The range from above. {wording.summary(answer)}")


def trajectory(answer: CannonAnswer, style: Style) -> Drawing:
    shots = _shots(answer)
    ranges = listed((f"{shot.flight.range:.1f}" for shot in shots), most=5)
    alt = f"Height over distance for {counted(len(shots), 'shot')}, landing {ranges} m away."
    return single(trajectory_plot.trajectories(shots, style), alt)


def angles(answer: CannonAnswer, style: Style) -> Drawing:
    shot = _shots(answer)[0]
    alt = (
        f"Bearing {degrees(shot.aim[0])} beside its mathematical angle, "
        f"{degrees(angles_plot.mathematical(shot))}, and the velocity split into x, y and z."
    )
    return single(angles_plot.angles(shot, style), alt)


def flight(answer: CannonAnswer, style: Style) -> Drawing:
    _shots(answer)
    return single(flight_plot.flights(answer, style), f"The arcs in 3-D. {wording.summary(answer)}")


def aims(answer: CannonAnswer, style: Style) -> Drawing:
    if not answer.targets:
        raise Unavailable("there is no target")
    count = len({aim for aims in answer.hitting for aim in aims})
    alt = f"Bearing against declination, with the {counted(count, 'whole-degree aim')} that hit."
    return single(aims_plot.aims(answer, style), alt)


def question(answer: CannonAnswer, style: Style) -> Drawing:
    alt = "The range from above, with the cannon and any target, beside a table of aims to fill in."
    return single(map_plot.from_above(answer, style, answer.asked, reveal=False), alt)


def answered(answer: CannonAnswer, style: Style) -> Drawing:
    alt = f"The range from above. {wording.question(answer).reason}"
    shots = answer.asked or list(answer.best.values())  # if the question was to find the aims
    return single(map_plot.from_above(answer, style, shots, reveal=True), alt)


def _shots(answer: CannonAnswer) -> list[Shot]:
    if not answer.fired:
        raise Unavailable("no shot is fired")
    return answer.fired
